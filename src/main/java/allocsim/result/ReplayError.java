package allocsim.result;

import org.jspecify.annotations.Nullable;

/**
 * A log's own settings, simulated, against what it recorded. It does not vouch for other settings
 * or for scaled data. An error is null where the record is zero.
 */
public final class ReplayError {
  private final @Nullable Double durationPercent;
  private final @Nullable Double activePercent;
  private final @Nullable Double executorSecondsPercent;
  private final boolean large;

  public ReplayError(
      @Nullable Double durationPercent,
      @Nullable Double activePercent,
      @Nullable Double executorSecondsPercent,
      boolean large) {
    this.durationPercent = durationPercent;
    this.activePercent = activePercent;
    this.executorSecondsPercent = executorSecondsPercent;
    this.large = large;
  }

  public @Nullable Double durationPercent() {
    return durationPercent;
  }

  public @Nullable Double activePercent() {
    return activePercent;
  }

  public @Nullable Double executorSecondsPercent() {
    return executorSecondsPercent;
  }

  /** Whether it is too large for predictions from this log to be trusted. */
  public boolean large() {
    return large;
  }
}
