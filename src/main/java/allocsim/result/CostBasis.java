package allocsim.result;

/** What rows are compared in: money where all are priced in one currency, else core-hours. */
public enum CostBasis {
  MONEY("money"),
  CORE_HOURS("coreHours");

  private final String key;

  CostBasis(String key) {
    this.key = key;
  }

  /** As results spell it. */
  public String key() {
    return key;
  }
}
