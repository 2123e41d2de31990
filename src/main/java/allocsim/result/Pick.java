package allocsim.result;

/** A notable point on the trade-off between cost and duration. */
public final class Pick {
  private final String kind;
  private final PolicyResult result;

  public Pick(String kind, PolicyResult result) {
    this.kind = kind;
    this.result = result;
  }

  /** One of {@code cheapest}, {@code knee} and {@code fastest}. */
  public String kind() {
    return kind;
  }

  /** One of the results; its varied values are the settings to change. */
  public PolicyResult result() {
    return result;
  }
}
