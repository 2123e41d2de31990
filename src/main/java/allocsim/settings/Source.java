package allocsim.settings;

import java.util.Locale;

/** Where a value came from. A later source beats an earlier one. */
public enum Source {
  DEFAULT,
  PLATFORM,
  PROFILE,
  RECORDED,
  MEASURED,
  SCENARIO,
  POLICY,
  SETTINGS,
  CONF,
  VARY;

  /** The name that results show. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether nobody chose the value for this application. */
  public boolean isDefault() {
    return compareTo(RECORDED) < 0;
  }

  public boolean isLog() {
    return this == RECORDED || this == MEASURED;
  }

  public boolean isUser() {
    return compareTo(SCENARIO) >= 0;
  }
}
