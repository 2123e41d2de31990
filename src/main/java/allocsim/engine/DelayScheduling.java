package allocsim.engine;

import org.jspecify.annotations.Nullable;

/** Holds a set's tasks back for the executors that they prefer, as Spark's TaskSetManager does. */
final class DelayScheduling {
  /** From best to worst. Racks are not modelled. */
  enum Level {
    PROCESS_LOCAL,
    NODE_LOCAL,
    NO_PREF,
    ANY
  }

  /** Where a set's pending tasks would like to run. */
  interface Preferences {
    /** Whether a pending task could run at exactly this level on some live executor. */
    boolean hasPendingAt(Level level);

    /** A pending task that would run here at this level, or {@link TaskSet#NO_TASK}. */
    int find(Executor executor, Level level);

    void onRequeued(int partition);
  }

  private static final Level[] PREFERRED = {Level.PROCESS_LOCAL, Level.NODE_LOCAL, Level.NO_PREF};

  private final Simulation sim;
  private final SimulationConfig.Locality config;
  private final TaskSet set;
  private final Preferences preferences;
  private Level current = Level.PROCESS_LOCAL;
  private long sinceMs;
  private @Nullable Level bestLaunched;
  private boolean declined;
  private boolean declinedSinceReset;

  private DelayScheduling(TaskSet set, Preferences preferences, Simulation sim) {
    this.sim = sim;
    this.set = set;
    this.preferences = preferences;
    config = sim.config.locality();
    sinceMs = sim.nowMs();
  }

  /** Null where no task has a preference. */
  static @Nullable DelayScheduling of(TaskSet set, Simulation sim) {
    Preferences preferences = BlockPreferences.of(set, sim);
    if (preferences == null) {
      preferences = ReplicaPreferences.of(set, sim);
    }
    if (preferences == null) {
      preferences = SharedPreferences.of(set, sim);
    }
    if (preferences == null) {
      return null;
    }
    DelayScheduling locality = new DelayScheduling(set, preferences, sim);
    locality.relax();
    return locality;
  }

  boolean hasPendingAt(Level level) {
    return set.pendingCount() > 0 && preferences.hasPendingAt(level);
  }

  void onRequeued(int partition) {
    preferences.onRequeued(partition);
  }

  void beginRound() {
    bestLaunched = null;
    declined = false;
  }

  /** Since Spark 3.1 the wait restarts only while the set uses every slot that it is offered. */
  void endRound(boolean fullOffer) {
    if (config.legacyReset()) {
      return;
    }
    if (declined) {
      declinedSinceReset = true;
    } else if (bestLaunched != null && (fullOffer || !declinedSinceReset)) {
      reset(bestLaunched);
      declinedSinceReset = false;
    }
  }

  /** The best pending task for this executor that is no worse than the level and the wait allow. */
  int pick(Executor executor, Level worst) {
    Level allowed = worst;
    if (worst != Level.NO_PREF) {
      relax();
      allowed = current.compareTo(worst) < 0 ? current : worst;
    }
    for (Level level : PREFERRED) {
      int partition =
          level.compareTo(allowed) <= 0 ? preferences.find(executor, level) : TaskSet.NO_TASK;
      if (partition != TaskSet.NO_TASK) {
        onPicked(level == Level.NO_PREF ? Level.PROCESS_LOCAL : level, worst);
        return partition;
      }
    }
    if (allowed == Level.ANY) {
      onPicked(Level.ANY, worst);
      return set.next();
    }
    if (worst == Level.ANY) {
      declined = true;
      sim.tally.reached(Mechanism.LOCALITY_WAIT);
    }
    return TaskSet.NO_TASK;
  }

  private void onPicked(Level level, Level worst) {
    if (bestLaunched == null || level.compareTo(bestLaunched) < 0) {
      bestLaunched = level;
    }
    if (config.legacyReset() && worst != Level.NO_PREF) {
      reset(level);
    }
  }

  private void reset(Level level) {
    current = level;
    sinceMs = sim.nowMs();
    relax();
  }

  /** Steps down past levels that have no task left or whose wait is over. */
  private void relax() {
    while (current != Level.ANY) {
      boolean process = current == Level.PROCESS_LOCAL;
      long waitMs = process ? config.processWaitMs() : config.nodeWaitMs();
      if (!hasPendingAt(current)) {
        sinceMs = sim.nowMs();
      } else if (sim.nowMs() - sinceMs >= waitMs) {
        sinceMs += waitMs;
      } else {
        return;
      }
      current = process ? Level.NODE_LOCAL : Level.ANY;
    }
  }
}
