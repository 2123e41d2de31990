package allocsim.result;

import org.jspecify.annotations.Nullable;

/** What some runs take under today's settings and under others. Both sides are simulated. */
public final class Saving {
  private final double coreHoursBefore;
  private final double coreHoursAfter;
  private final @Nullable Cost costBefore;
  private final @Nullable Cost costAfter;

  public Saving(
      double coreHoursBefore,
      double coreHoursAfter,
      @Nullable Cost costBefore,
      @Nullable Cost costAfter) {
    this.coreHoursBefore = coreHoursBefore;
    this.coreHoursAfter = coreHoursAfter;
    this.costBefore = costBefore;
    this.costAfter = costAfter;
  }

  public double coreHoursBefore() {
    return coreHoursBefore;
  }

  public double coreHoursAfter() {
    return coreHoursAfter;
  }

  /** Null, as {@link #costAfter} is, unless every run has a price in one currency. */
  public @Nullable Cost costBefore() {
    return costBefore;
  }

  public @Nullable Cost costAfter() {
    return costAfter;
  }

  /** NaN for money where there is no price. */
  public double before(CostBasis basis) {
    return in(basis, coreHoursBefore, costBefore);
  }

  /** What is saved; negative where more is spent. NaN for money where there is no price. */
  public double amount(CostBasis basis) {
    return before(basis) - in(basis, coreHoursAfter, costAfter);
  }

  public double percent(CostBasis basis) {
    return before(basis) == 0 ? 0 : 100 * amount(basis) / before(basis);
  }

  private static double in(CostBasis basis, double coreHours, @Nullable Cost cost) {
    if (basis == CostBasis.CORE_HOURS) {
      return coreHours;
    }
    return cost == null ? Double.NaN : cost.total();
  }
}
