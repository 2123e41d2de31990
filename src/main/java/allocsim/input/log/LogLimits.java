package allocsim.input.log;

/**
 * The sizes past which a log is refused.
 *
 * @param maxLineBytes for a line that has to be held whole; query plans are dropped as they stream
 *     by, and may be longer
 * @param maxExpansion how many times its stored size a compressed file may grow to, once it is past
 *     {@code freeExpansionBytes}
 */
public record LogLimits(
    long maxTasks,
    int maxJobs,
    int maxLineBytes,
    int maxNesting,
    int maxExpansion,
    long freeExpansionBytes,
    int maxBadLines) {

  public static final LogLimits DEFAULT =
      new LogLimits(200_000_000, 2_000_000, 64 << 20, 1000, 500, 256L << 20, 100_000);

  /** These limits, with others on the size of the workload. */
  public LogLimits withWorkload(long tasks, int jobs) {
    return new LogLimits(
        tasks, jobs, maxLineBytes, maxNesting, maxExpansion, freeExpansionBytes, maxBadLines);
  }
}
