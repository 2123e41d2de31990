package allocsim.workload;

import java.util.List;

/**
 * When a job is submitted: {@code delayMs} after the last of the events that it awaits, or after
 * the SparkContext is ready where it awaits none, and never before {@code notBeforeMs}.
 *
 * @param afterEndOf jobs that must have ended
 * @param afterStartOf jobs that must have been submitted
 * @param notBeforeMs counted from the application's start, as a trigger's time is
 * @param recordedMs when a log saw it submitted, for replay at fixed times; else {@link
 *     #UNRECORDED}
 */
public record Arrival(
    List<Integer> afterEndOf,
    List<Integer> afterStartOf,
    long delayMs,
    long notBeforeMs,
    long recordedMs) {
  public static final long UNRECORDED = -1;

  public Arrival {
    afterEndOf = List.copyOf(afterEndOf);
    afterStartOf = List.copyOf(afterStartOf);
  }

  public static Arrival after(List<Integer> jobs, long delayMs) {
    return new Arrival(jobs, List.of(), delayMs, 0, UNRECORDED);
  }

  /** At a fixed time from the application's start. */
  public static Arrival at(long timeMs) {
    return new Arrival(List.of(), List.of(), 0, timeMs, UNRECORDED);
  }
}
