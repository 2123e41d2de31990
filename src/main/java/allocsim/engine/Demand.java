package allocsim.engine;

import java.util.Arrays;

/** Counts pending and running tasks for the scaling policy, as Spark's allocation listener does. */
final class Demand {
  private final Simulation sim;
  private final long[] outstanding;
  private final long[] quietAbove;
  private final int[] pendingSpeculative;
  private long pending;
  private int activeStages;

  Demand(Simulation sim) {
    this.sim = sim;
    outstanding = new long[sim.profiles];
    quietAbove = new long[sim.profiles];
    pendingSpeculative = new int[sim.profiles];
    Arrays.fill(quietAbove, Long.MAX_VALUE);
  }

  long outstanding(int profile) {
    return outstanding[profile];
  }

  int pendingSpeculative(int profile) {
    return pendingSpeculative[profile];
  }

  void ignoreTaskEndsAbove(int profile, long tasks) {
    quietAbove[profile] = tasks;
  }

  void reportEveryTaskEnd() {
    Arrays.fill(quietAbove, Long.MAX_VALUE);
  }

  void onStageSubmitted(TaskSet set) {
    activeStages++;
    sim.allocator.policy().onStageSubmitted(set.profile, sim.nowMs());
    onBacklog(set, set.pendingCount(), false);
  }

  /** Its pending work vanishes; what still runs counts until it ends. */
  void onStageCompleted(TaskSet set) {
    onDropped(set, set.pendingCount(), false);
    onDropped(set, set.pendingCopies(), true);
    if (--activeStages == 0) {
      sim.allocator.policy().onQueueEmpty();
    }
  }

  void onBacklog(TaskSet set, int tasks, boolean speculative) {
    addPending(set, tasks, speculative);
    sim.allocator.policy().onBacklog(sim.nowMs());
  }

  void onDropped(TaskSet set, int tasks, boolean speculative) {
    addPending(set, -tasks, speculative);
  }

  void onTaskStart(TaskSet set, boolean speculative) {
    set.countedRunning++;
    if (speculative) {
      pendingSpeculative[set.profile]--;
      sim.allocator.onChange();
    }
    if (--pending == 0) {
      sim.allocator.policy().onQueueEmpty();
    }
  }

  /** Spark also calls this for a finished task whose output is lost, so the count can run low. */
  void onTaskEnd(TaskSet set) {
    if (set.countedRunning > 0) {
      set.countedRunning--;
      lessOutstanding(set.profile);
    }
  }

  /** One task has ended and another, not the last, has started. */
  void onHandOver(TaskSet set) {
    pending--;
    lessOutstanding(set.profile);
  }

  private void lessOutstanding(int profile) {
    if (--outstanding[profile] <= quietAbove[profile]) {
      sim.allocator.onChange();
    }
  }

  private void addPending(TaskSet set, int tasks, boolean speculative) {
    pending += tasks;
    outstanding[set.profile] += tasks;
    if (speculative) {
      pendingSpeculative[set.profile] += tasks;
    }
    sim.allocator.onChange();
  }
}
