package allocsim.engine;

import allocsim.engine.ExecutorSet.Kind;

/** Follows each idle executor to its deadline, and knows what holds it meanwhile. */
final class ExecutorMonitor {
  final ExecutorSet[] timedOut;

  private final Simulation sim;
  private final ReleaseRule rule;
  private final boolean tracking;
  private final IndexedHeap<Executor> deadlines = new IndexedHeap<>();
  private final EventQueue.Timer timer;
  private final boolean[] heldByMinimum;

  /** Past their deadline, but holding an active shuffle. */
  private final ExecutorSet blocked = new ExecutorSet(Kind.BLOCKED);

  /** Timed out, but holding a shuffle that a later job lists. */
  private final ExecutorSet blockable = new ExecutorSet(Kind.BLOCKABLE);

  /** Counts the job ends and clean-ups, at which Spark looks again at who holds active shuffles. */
  private long epoch;

  ExecutorMonitor(Simulation sim) {
    this.sim = sim;
    rule = sim.config.parts().releaseRule();
    tracking = sim.config.shuffle().tracking();
    timedOut = ExecutorSet.perProfile(Kind.TIMED_OUT, sim.profiles);
    heldByMinimum = new boolean[sim.profiles];
    timer = sim.events.timer(this::reviewDue);
  }

  /** The executor is no longer idle, or no longer live. */
  void forget(Executor executor) {
    deadlines.remove(executor);
    timedOut[executor.profile].remove(executor);
    blocked.remove(executor);
    blockable.remove(executor);
  }

  /** Works out an idle executor's deadline afresh, as after a change in what it holds. */
  void review(Executor executor) {
    if (executor.running > 0 || !executor.isLive()) {
      return;
    }
    forget(executor);
    long idleMs = sim.nowMs() - executor.idleSinceMs;
    boolean tracked = tracking && executor.holdsShuffle();
    long timeoutMs = rule.timeoutMs(executor, tracked);
    long plainMs = Math.min(timeoutMs, rule.idleTimeoutMs());
    if (idleMs < plainMs) {
      waitFor(executor, ExecutorState.IDLE, plainMs);
      return;
    }
    if (tracked) {
      sim.tally.reached(Mechanism.SHUFFLE_HOLD);
    }
    if (idleMs < timeoutMs) {
      boolean byCache = executor.holdsCache() && rule.timeoutMs(executor, false) >= timeoutMs;
      waitFor(
          executor,
          byCache ? ExecutorState.HELD_BY_CACHE : ExecutorState.HELD_BY_SHUFFLE,
          timeoutMs);
      onShuffleUnreachable(executor);
    } else if (tracked
        && (executor.receivedInEpoch == epoch || sim.outputs.holdsActiveShuffle(executor))) {
      blocked.add(executor);
      sim.pool.setState(executor, ExecutorState.HELD_BY_SHUFFLE);
    } else {
      timedOut[executor.profile].add(executor);
      if (tracked && !executor.holdings.isEmpty()) {
        blockable.add(executor);
      }
      sim.pool.setState(executor, floorState(executor.profile));
    }
    sim.allocator.onChange();
  }

  /** Notes where the assumed time of a clean-up decides how long an executor stays. */
  void onShuffleUnreachable(Executor executor) {
    if (executor.state == ExecutorState.HELD_BY_SHUFFLE && executor.unreachableOutputs > 0) {
      sim.tally.reached(Mechanism.SHUFFLE_CLEANUP);
    }
  }

  /** Spark takes a shuffle that is new to an executor for active, even with no job running. */
  void onNewShuffleReceived(Executor executor) {
    executor.receivedInEpoch = epoch;
  }

  void onJobStart() {
    reviewAll(blockable);
  }

  void onJobEndOrCleanup() {
    epoch++;
    reviewAll(blocked);
  }

  void setHeldByMinimum(int profile, boolean held) {
    if (heldByMinimum[profile] != held) {
      heldByMinimum[profile] = held;
      for (int place = 0; place < timedOut[profile].size(); place++) {
        sim.pool.setState(timedOut[profile].get(place), floorState(profile));
      }
    }
  }

  private ExecutorState floorState(int profile) {
    return heldByMinimum[profile] ? ExecutorState.HELD_BY_MINIMUM : ExecutorState.HELD_BY_TARGET;
  }

  private void reviewAll(ExecutorSet executors) {
    for (int place = executors.size() - 1; place >= 0; place--) {
      review(executors.get(place));
    }
  }

  private void waitFor(Executor executor, ExecutorState state, long timeoutMs) {
    sim.pool.setState(executor, state);
    long deadlineMs = Millis.plus(executor.idleSinceMs, timeoutMs);
    if (deadlineMs != Millis.NEVER) {
      executor.key = deadlineMs;
      executor.tieBreak = executor.id;
      deadlines.put(executor);
      timer.setBy(deadlineMs);
    }
  }

  private void reviewDue() {
    while (!deadlines.isEmpty() && deadlines.first().key <= sim.nowMs()) {
      review(deadlines.removeFirst());
    }
    if (!deadlines.isEmpty()) {
      timer.setBy(deadlines.first().key);
    }
  }
}
