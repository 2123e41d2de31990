package allocsim.result;

import org.jspecify.annotations.Nullable;

/** What no autoscaling setting can beat. */
public final class Floors {
  private final double criticalPathSeconds;
  private final double coreHours;
  private final @Nullable Cost cost;

  public Floors(double criticalPathSeconds, double coreHours, @Nullable Cost cost) {
    this.criticalPathSeconds = criticalPathSeconds;
    this.coreHours = coreHours;
    this.cost = cost;
  }

  /** The duration with unlimited executors that start at once. */
  public double criticalPathSeconds() {
    return criticalPathSeconds;
  }

  /** With no idle slot, and the driver up for the critical path. */
  public double coreHours() {
    return coreHours;
  }

  /** The bill for that; null where no price is known. */
  public @Nullable Cost cost() {
    return cost;
  }
}
