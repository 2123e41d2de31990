package allocsim.result;

import java.util.Locale;

/** What a search minimises. */
public enum Objective {
  /** Money, or core-hours where no price is known. */
  COST,
  DURATION;

  /** As the command line spells it. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
