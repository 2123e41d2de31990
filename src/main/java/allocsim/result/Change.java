package allocsim.result;

import org.jspecify.annotations.Nullable;

/**
 * One row against another, in percent: negative is less. A change from zero has no percentage, and
 * is null.
 */
public final class Change {
  private final @Nullable Double durationPercent;
  private final @Nullable Double executorSecondsPercent;
  private final @Nullable Double costPercent;
  private final @Nullable Range durationPercentSpread;
  private final @Nullable Range costPercentSpread;

  public Change(
      @Nullable Double durationPercent,
      @Nullable Double executorSecondsPercent,
      @Nullable Double costPercent,
      @Nullable Range durationPercentSpread,
      @Nullable Range costPercentSpread) {
    this.durationPercent = durationPercent;
    this.executorSecondsPercent = executorSecondsPercent;
    this.costPercent = costPercent;
    this.durationPercentSpread = durationPercentSpread;
    this.costPercentSpread = costPercentSpread;
  }

  public @Nullable Double durationPercent() {
    return durationPercent;
  }

  public @Nullable Double executorSecondsPercent() {
    return executorSecondsPercent;
  }

  /** On the result's {@link CostBasis}. */
  public @Nullable Double costPercent() {
    return costPercent;
  }

  /** Over pairs of runs with the same draws; null with a single run. */
  public @Nullable Range durationPercentSpread() {
    return durationPercentSpread;
  }

  public @Nullable Range costPercentSpread() {
    return costPercentSpread;
  }
}
