package allocsim.workload;

import java.util.List;

/**
 * One action of the driver.
 *
 * @param finalStages the job ends when these have run; their missing ancestors run first. May be
 *     empty
 * @param unpersists what the driver uncaches once the job has ended
 */
public record Job(
    String name,
    Arrival arrival,
    List<Integer> finalStages,
    String pool,
    List<Unpersist> unpersists) {
  public static final String DEFAULT_POOL = "default";

  public Job {
    finalStages = List.copyOf(finalStages);
    unpersists = List.copyOf(unpersists);
  }

  /** A cached RDD is dropped this long after the job's end. */
  public record Unpersist(int cachedRdd, long delayMs) {}
}
