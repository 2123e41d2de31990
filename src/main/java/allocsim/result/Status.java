package allocsim.result;

import java.util.Locale;

/** How a policy's simulation ended. */
public enum Status {
  COMPLETED,
  /** Spark gave the application up. */
  FAILED,
  /** Work remains that nothing will ever run. */
  STALLED,
  /** It reached a time limit. */
  EXPIRED,
  /** Spark or the platform would refuse the settings. */
  INVALID;

  /** As results spell it. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
