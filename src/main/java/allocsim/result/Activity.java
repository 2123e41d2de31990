package allocsim.result;

/** What an executor is doing. It does exactly one of these from its request to its removal. */
public enum Activity {
  STARTING("starting", "starting"),
  BUSY("busy", "busy"),
  PARTLY_BUSY("partlyBusy", "partly busy"),
  /** Idle within the timeout, or in a fixed pool. */
  IDLE("idle", "idle"),
  HELD_BY_SHUFFLE("heldByShuffle", "held by shuffle data"),
  HELD_BY_CACHE("heldByCache", "held by cached data"),
  HELD_BY_MINIMUM("heldByMinimum", "held by the minimum"),
  HELD_BY_TARGET("heldByTarget", "held by the target"),
  MIGRATING("migrating", "migrating"),
  REPEATING("repeating", "repeating lost work"),
  RELEASING("releasing", "being released");

  private final String key;
  private final String label;

  Activity(String key, String label) {
    this.key = key;
    this.label = label;
  }

  /** The name of its field in a result. */
  public String key() {
    return key;
  }

  /** Completes "40% of executor time is ...". */
  public String label() {
    return label;
  }
}
