package allocsim.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Ends attempts that do not succeed: failures, kills, lost executors and failed fetches. */
final class TaskFaults {
  private final Simulation sim;
  private final Attempts attempts;

  TaskFaults(Simulation sim) {
    this.sim = sim;
    attempts = sim.attempts;
  }

  /** The time is up for an attempt that is not a plain success. */
  void onDue(int id) {
    int flags = attempts.flags(id);
    if ((flags & Attempts.GONE) == 0) {
      if ((flags & Attempts.FETCH_FAILS) != 0) {
        failFetch(id, true);
      } else if ((flags & Attempts.FAILS) != 0) {
        fail(id);
      } else {
        attempts.setFlags(id, flags & ~Attempts.REFETCHES);
        attempts.ends.add(id, Millis.plus(sim.nowMs(), sim.config.shuffle().staleFetchPenaltyMs()));
        return;
      }
    }
    attempts.recycle(id);
  }

  /** Its task does not return to the queue. */
  void kill(int id) {
    end(id);
    sim.tasks.reviveOffers();
  }

  void killAttemptsOf(StageRun stage) {
    for (int id : attempts.matching(id -> attempts.set(id).stage == stage)) {
      kill(id);
    }
  }

  /** Its tasks start again from the beginning, and that does not count against them. */
  void onExecutorRemoved(Executor executor) {
    if (executor.running > 0) {
      for (int id : attempts.matching(id -> attempts.executor(id) == executor)) {
        retry(id);
      }
    }
  }

  /** A running map stage does again a task whose output has gone. */
  void onOutputLost(StageRun stage, int partition) {
    stage.markLost(partition);
    TaskSet set = stage.current;
    if (set != null) {
      sim.demand.onTaskEnd(set);
      requeue(set, partition);
    }
  }

  /**
   * Reducers look up their sources once, at launch, so those that still fetch ask this executor in
   * vain.
   *
   * @param lost the map stages whose output went with it
   * @param movedAtMs when it last handed over output of each other map stage
   */
  void onSourceGone(Set<Integer> lost, Map<Integer, Long> movedAtMs) {
    Map<TaskSet, Long> staleBeforeMs = new HashMap<>();
    for (TaskSet set : sim.dag.activeSets()) {
      for (int parent : set.stage.spec.parents()) {
        set.inputLost |= lost.contains(parent);
        set.plain &= !set.inputLost;
        long beforeMs = lost.contains(parent) ? Millis.NEVER : movedAtMs.getOrDefault(parent, 0L);
        if (beforeMs > 0 && set.running > 0) {
          staleBeforeMs.merge(set, beforeMs, Math::max);
        }
      }
    }
    if (staleBeforeMs.isEmpty()) {
      return;
    }
    SimulationConfig.Decommissioning decommissioning = sim.config.decommissioning();
    for (int id :
        attempts.matching(
            id -> attempts.launchMs(id) < staleBeforeMs.getOrDefault(attempts.set(id), 0L))) {
      sim.tally.reached(Mechanism.FETCH_WINDOW);
      if (!isFetching(id)) {
        continue;
      }
      boolean migrated = staleBeforeMs.getOrDefault(attempts.set(id), 0L) != Millis.NEVER;
      if (migrated && sim.config.shuffle().fetchMigrated()) {
        sim.tally.reached(Mechanism.MIGRATED_FETCH);
        attempts.setFlags(id, attempts.flags(id) | Attempts.REFETCHES);
      } else {
        failFetch(
            id, !(migrated && decommissioning != null && decommissioning.ignoreFetchFailures()));
      }
    }
  }

  private boolean isFetching(int id) {
    long launchMs = attempts.launchMs(id);
    return sim.warmups.isWarming(attempts.executor(id))
        || sim.nowMs() - launchMs
            < sim.config.shuffle().fetchShare() * (attempts.ends.dueMs(id) - launchMs);
  }

  private void failFetch(int id, boolean counted) {
    TaskSet set = attempts.set(id);
    sim.tally.fetchFailures++;
    retry(id);
    if (!set.zombie) {
      sim.dag.onFetchFailed(set.stage, counted);
    }
  }

  private void fail(int id) {
    TaskSet set = attempts.set(id);
    int partition = attempts.partition(id);
    int limit = sim.config.failures().maxTaskFailures();
    sim.tally.taskFailures++;
    set.stage.markFailed(partition);
    if (!set.zombie && set.failures.merge(partition, 1, Integer::sum) >= limit) {
      sim.end(
          Outcome.Status.FAILED,
          "Task "
              + partition
              + " of stage "
              + set.stage.id
              + " failed "
              + limit
              + " times (spark.task.maxFailures).");
    }
    retry(id);
  }

  private void retry(int id) {
    TaskSet set = attempts.set(id);
    int partition = attempts.partition(id);
    kill(id);
    boolean copyRuns = set.speculator != null && set.speculator.isRunning(partition);
    if (!set.stage.isDone(partition)) {
      set.stage.markInterrupted(partition);
      if (!set.zombie && !copyRuns) {
        requeue(set, partition);
      }
    }
  }

  private void requeue(TaskSet set, int partition) {
    if (!set.isPending(partition)) {
      set.requeue(partition);
      sim.demand.onBacklog(set, 1, false);
      sim.tasks.refresh(set);
      sim.tasks.reviveOffers();
    }
  }

  private void end(int id) {
    sim.tasks.freeSlot(id);
    attempts.setFlags(id, attempts.flags(id) | Attempts.GONE);
    Speculator speculator = attempts.set(id).speculator;
    if (speculator != null) {
      speculator.onEnd(id);
    }
    sim.pool.update(attempts.executor(id));
  }
}
