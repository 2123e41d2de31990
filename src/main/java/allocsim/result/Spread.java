package allocsim.result;

import org.jspecify.annotations.Nullable;

/** How a row's figures vary over its completed runs. */
public final class Spread {
  private final Range durationSeconds;
  private final Range executorSeconds;
  private final Range coreHours;
  private final @Nullable Range cost;

  public Spread(
      Range durationSeconds, Range executorSeconds, Range coreHours, @Nullable Range cost) {
    this.durationSeconds = durationSeconds;
    this.executorSeconds = executorSeconds;
    this.coreHours = coreHours;
    this.cost = cost;
  }

  public Range durationSeconds() {
    return durationSeconds;
  }

  public Range executorSeconds() {
    return executorSeconds;
  }

  public Range coreHours() {
    return coreHours;
  }

  /** Null where no price is known. */
  public @Nullable Range cost() {
    return cost;
  }
}
