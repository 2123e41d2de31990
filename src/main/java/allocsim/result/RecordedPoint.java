package allocsim.result;

/** Executor counts of a recorded run, which hold until the next point. No log holds the target. */
public final class RecordedPoint {
  private final double seconds;
  private final int registered;
  private final int running;

  public RecordedPoint(double seconds, int registered, int running) {
    this.seconds = seconds;
    this.registered = registered;
    this.running = running;
  }

  public double seconds() {
    return seconds;
  }

  public int registered() {
    return registered;
  }

  /** Executors that are executing a task. */
  public int running() {
    return running;
  }
}
