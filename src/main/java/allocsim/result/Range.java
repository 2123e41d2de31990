package allocsim.result;

/** Where nine in ten runs fall. */
public final class Range {
  private final double p5;
  private final double p95;

  public Range(double p5, double p95) {
    this.p5 = p5;
    this.p95 = p95;
  }

  public double p5() {
    return p5;
  }

  public double p95() {
    return p95;
  }
}
