package allocsim.result;

/** A distribution, in the unit of the figure that holds it. */
public final class Percentiles {
  private final double p50;
  private final double p95;
  private final double p99;
  private final double max;

  public Percentiles(double p50, double p95, double p99, double max) {
    this.p50 = p50;
    this.p95 = p95;
    this.p99 = p99;
    this.max = max;
  }

  public double p50() {
    return p50;
  }

  public double p95() {
    return p95;
  }

  public double p99() {
    return p99;
  }

  public double max() {
    return max;
  }
}
