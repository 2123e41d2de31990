package allocsim.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a policy took and cost. Over several runs each figure is a mean, so counts can be
 * fractional.
 */
public final class Figures {
  private final double durationSeconds;
  private final double activeSeconds;
  private final double executorSeconds;
  private final TimeSplit timeSplit;
  private final double peakExecutors;
  private final Map<Count, Double> counts;
  private final Usage usage;
  private final @Nullable Cost cost;
  private final Percentiles jobLatencySeconds;
  private final Percentiles taskWaitSeconds;

  public Figures(
      double durationSeconds,
      double activeSeconds,
      double executorSeconds,
      TimeSplit timeSplit,
      double peakExecutors,
      Map<Count, Double> counts,
      Usage usage,
      @Nullable Cost cost,
      Percentiles jobLatencySeconds,
      Percentiles taskWaitSeconds) {
    this.durationSeconds = durationSeconds;
    this.activeSeconds = activeSeconds;
    this.executorSeconds = executorSeconds;
    this.timeSplit = timeSplit;
    this.peakExecutors = peakExecutors;
    this.counts = Collections.unmodifiableMap(new LinkedHashMap<>(counts));
    this.usage = usage;
    this.cost = cost;
    this.jobLatencySeconds = jobLatencySeconds;
    this.taskWaitSeconds = taskWaitSeconds;
  }

  /** From the application's start to its end. */
  public double durationSeconds() {
    return durationSeconds;
  }

  /** While any job ran. */
  public double activeSeconds() {
    return activeSeconds;
  }

  /** From registration to removal, summed. */
  public double executorSeconds() {
    return executorSeconds;
  }

  public TimeSplit timeSplit() {
    return timeSplit;
  }

  public double peakExecutors() {
    return peakExecutors;
  }

  /** Every count, in the order of {@link Count}. */
  public Map<Count, Double> counts() {
    return counts;
  }

  public Usage usage() {
    return usage;
  }

  /** Null where no price is known. */
  public @Nullable Cost cost() {
    return cost;
  }

  /** From when a job was due to its end. */
  public Percentiles jobLatencySeconds() {
    return jobLatencySeconds;
  }

  /** From when a task could have run to its launch. */
  public Percentiles taskWaitSeconds() {
    return taskWaitSeconds;
  }

  /** From request to release, summed. */
  public double provisionedSeconds() {
    return timeSplit.totalSeconds();
  }

  public double count(Count count) {
    return counts.getOrDefault(count, 0.0);
  }

  /** Always so for a result's rows, but a baseline from another platform may have no price. */
  public boolean hasCostIn(CostBasis basis) {
    return basis == CostBasis.CORE_HOURS || cost != null;
  }

  /** The money or the core-hours, where {@link #hasCostIn} holds. */
  public double costIn(CostBasis basis) {
    return switch (basis) {
      case MONEY -> Objects.requireNonNull(cost, "no price is known").total();
      case CORE_HOURS -> usage.coreHours();
    };
  }
}
