package allocsim.result;

/** A period in which more executors were registered than were needed, and what held them. */
public final class DiagnosisPeriod {
  private final double startSeconds;
  private final double endSeconds;
  private final int registered;
  private final int maximumNeeded;
  private final int idleExecutors;
  private final Percentiles idleSeconds;
  private final Percentiles activeTasks;
  private final long shuffleBytes;
  private final long cachedBytes;

  public DiagnosisPeriod(
      double startSeconds,
      double endSeconds,
      int registered,
      int maximumNeeded,
      int idleExecutors,
      Percentiles idleSeconds,
      Percentiles activeTasks,
      long shuffleBytes,
      long cachedBytes) {
    this.startSeconds = startSeconds;
    this.endSeconds = endSeconds;
    this.registered = registered;
    this.maximumNeeded = maximumNeeded;
    this.idleExecutors = idleExecutors;
    this.idleSeconds = idleSeconds;
    this.activeTasks = activeTasks;
    this.shuffleBytes = shuffleBytes;
    this.cachedBytes = cachedBytes;
  }

  public double startSeconds() {
    return startSeconds;
  }

  public double endSeconds() {
    return endSeconds;
  }

  public int registered() {
    return registered;
  }

  public int maximumNeeded() {
    return maximumNeeded;
  }

  public int idleExecutors() {
    return idleExecutors;
  }

  /** How long the idle executors had been idle. */
  public Percentiles idleSeconds() {
    return idleSeconds;
  }

  /** Running tasks per busy executor. */
  public Percentiles activeTasks() {
    return activeTasks;
  }

  public long shuffleBytes() {
    return shuffleBytes;
  }

  public long cachedBytes() {
    return cachedBytes;
  }
}
