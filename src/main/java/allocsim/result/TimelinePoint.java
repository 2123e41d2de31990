package allocsim.result;

/** Executor counts of a simulated run, which hold until the next point. */
public final class TimelinePoint {
  private final double seconds;
  private final int target;
  private final int registered;
  private final int running;
  private final int maximumNeeded;

  public TimelinePoint(double seconds, int target, int registered, int running, int maximumNeeded) {
    this.seconds = seconds;
    this.target = target;
    this.registered = registered;
    this.running = running;
    this.maximumNeeded = maximumNeeded;
  }

  public double seconds() {
    return seconds;
  }

  public int target() {
    return target;
  }

  public int registered() {
    return registered;
  }

  /** Executors that are executing a task. */
  public int running() {
    return running;
  }

  /**
   * Spark's need for all running and pending tasks: after the allocation ratio, before the bounds.
   */
  public int maximumNeeded() {
    return maximumNeeded;
  }
}
