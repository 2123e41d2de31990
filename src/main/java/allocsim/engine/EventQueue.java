package allocsim.engine;

/**
 * The clock, and every event other than a task's end. Within one millisecond, tasks end first, in
 * the order of their launch; then timers fire by phase, and within a phase in the order set.
 */
final class EventQueue {
  /** The policy sees a millisecond's events, and the cluster manager sees the policy's answer. */
  enum Phase {
    EVENT,
    POLICY,
    CLUSTER
  }

  /** An action that is due at most once at a time. */
  final class Timer extends IndexedHeap.Node {
    private final Phase phase;
    private final Runnable action;
    private long dueMs = Millis.NEVER;
    private long sequence;

    private Timer(Phase phase, Runnable action) {
      this.phase = phase;
      this.action = action;
    }

    /** {@link Millis#NEVER} cancels it, and a time in the past means now. */
    void setTo(long timeMs) {
      dueMs = Math.max(timeMs, nowMs);
      if (dueMs == Millis.NEVER) {
        timers.remove(this);
      } else {
        sequence = timersSet++;
        timers.put(this);
      }
      nextMs = timers.isEmpty() ? Millis.NEVER : timers.first().dueMs;
    }

    /** Leaves it alone where it is due by then already. */
    void setBy(long timeMs) {
      if (timeMs < dueMs) {
        setTo(timeMs);
      }
    }
  }

  private final IndexedHeap<Timer> timers = new IndexedHeap<>(EventQueue::compare);
  private long nowMs;
  private long nextMs = Millis.NEVER;
  private long timersSet;

  long nowMs() {
    return nowMs;
  }

  /** When the next timer is due. */
  long nextMs() {
    return nextMs;
  }

  void advanceTo(long timeMs) {
    nowMs = timeMs;
  }

  void fireNext() {
    Timer timer = timers.first();
    timer.setTo(Millis.NEVER);
    timer.action.run();
  }

  Timer timer(Phase phase, Runnable action) {
    return new Timer(phase, action);
  }

  Timer timer(Runnable action) {
    return new Timer(Phase.EVENT, action);
  }

  void at(long timeMs, Runnable action) {
    timer(action).setTo(timeMs);
  }

  void after(long delayMs, Runnable action) {
    at(Millis.plus(nowMs, delayMs), action);
  }

  private static int compare(Timer first, Timer second) {
    if (first.dueMs != second.dueMs) {
      return Long.compare(first.dueMs, second.dueMs);
    }
    return first.phase != second.phase
        ? first.phase.compareTo(second.phase)
        : Long.compare(first.sequence, second.sequence);
  }
}
