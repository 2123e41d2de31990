package allocsim.engine;

/**
 * The clock, and every event other than a task's end. Within one millisecond, tasks end first, in
 * the order of their launch; then timers fire by phase, and within a phase in the order set.
 */
final class EventQueue {
  /** The policy sees a millisecond's events, and the cluster manager sees the policy's answer. */
  enum Phase {
    EVENT(0),
    POLICY(1),
    CLUSTER(2);

    /** Above any count of timers. */
    private final long firstTieBreak;

    Phase(long rank) {
      firstTieBreak = rank << 60;
    }
  }

  /** An action that is due at most once at a time. Its key is that time. */
  final class Timer extends IndexedHeap.Node {
    private final Phase phase;
    private final Runnable action;

    private Timer(Phase phase, Runnable action) {
      this.phase = phase;
      this.action = action;
      key = Millis.NEVER;
    }

    /** {@link Millis#NEVER} cancels it, and a time in the past means now. */
    void setTo(long timeMs) {
      key = Math.max(timeMs, nowMs);
      tieBreak = phase.firstTieBreak + timersSet++;
      if (key == Millis.NEVER) {
        timers.remove(this);
      } else {
        timers.put(this);
      }
      nextMs = timers.isEmpty() ? Millis.NEVER : timers.first().key;
    }

    /** Leaves it alone where it is due by then already. */
    void setBy(long timeMs) {
      if (timeMs < key) {
        setTo(timeMs);
      }
    }
  }

  private final IndexedHeap<Timer> timers = new IndexedHeap<>();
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
}
