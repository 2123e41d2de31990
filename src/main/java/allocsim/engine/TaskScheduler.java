package allocsim.engine;

/** Puts tasks in free slots and takes their results. This is the hot loop: it allocates nothing. */
final class TaskScheduler {
  /** A run that launches this many attempts for each of its tasks is going nowhere. */
  private static final int MAX_ATTEMPTS_PER_TASK = 100;

  private static final int SPARE_ATTEMPTS = 10_000;

  /** Tests switch it off, to show that the long way gives the same run. */
  boolean shortCut = true;

  private final Simulation sim;
  private final Attempts attempts;
  private final SchedulingQueue[] queues;
  private final OfferRound round;
  private final EventQueue.Timer revive;
  private long repeatsLeft;

  TaskScheduler(Simulation sim) {
    this.sim = sim;
    attempts = sim.attempts;
    queues = new SchedulingQueue[sim.profiles];
    for (int profile = 0; profile < queues.length; profile++) {
      queues[profile] = new SchedulingQueue(sim.config.scheduling().fair(), sim.workload.pools());
    }
    round = new OfferRound(sim);
    revive = sim.events.timer(this::offerAll);
    repeatsLeft = MAX_ATTEMPTS_PER_TASK * sim.workload.tasks() + SPARE_ATTEMPTS;
  }

  SchedulingQueue queue(int profile) {
    return queues[profile];
  }

  void submit(TaskSet set) {
    if (set.zombie) {
      return;
    }
    set.offered = true;
    set.locality = DelayScheduling.of(set, sim);
    set.skew = SkewedExecutors.of(set, sim);
    set.speculator = Speculator.of(set, sim);
    sim.durations.prepare(set);
    set.plain =
        shortCut
            && set.stage.attempts == 1
            && set.locality == null
            && set.skew == null
            && set.speculator == null
            && !set.hasExtras
            && !set.inputLost;
    refresh(set);
    offerAll(set.profile);
  }

  /** The set has gained or lost tasks to launch. */
  void refresh(TaskSet set) {
    set.queue.refresh(set);
  }

  /** A full offer follows the event in hand. */
  void reviveOffers() {
    revive.setBy(sim.nowMs());
  }

  /** Offers one executor, as when it registers or a task on it ends. */
  void offer(Executor executor) {
    SchedulingQueue queue = queues[executor.profile];
    TaskSet first = queue.first();
    if (first == null || !executor.hasFreeSlot()) {
      sim.pool.update(executor);
      return;
    }
    if (executor.running + 1 == executor.slots && first.takesAnyExecutor()) {
      launch(first, executor, first.next(), false);
      if (executor.state != ExecutorState.BUSY || executor.repeating > 0) {
        sim.pool.update(executor);
      }
    } else {
      round.offerOne(executor, queue);
      planRevive(executor.profile);
    }
  }

  private void offerAll() {
    for (int profile = 0; profile < queues.length; profile++) {
      offerAll(profile);
    }
  }

  private void offerAll(int profile) {
    if (hasSlotsAndTasks(profile)) {
      round.offerAll(sim.pool.free[profile], queues[profile]);
      planRevive(profile);
    }
  }

  /** Spark revives every interval, but that matters only while a free slot has been declined. */
  private void planRevive(int profile) {
    if (hasSlotsAndTasks(profile)) {
      revive.setBy(Millis.roundUp(sim.nowMs() + 1, sim.config.scheduling().reviveIntervalMs()));
    }
  }

  private boolean hasSlotsAndTasks(int profile) {
    return queues[profile].first() != null && sim.pool.free[profile].size() > 0;
  }

  boolean tryLaunch(TaskSet set, Executor executor, DelayScheduling.Level level) {
    if (set.skew != null && set.skew.excludes(executor)) {
      return false;
    }
    int partition = TaskSet.NO_TASK;
    if (set.pendingCount() > 0) {
      partition = set.locality == null ? set.next() : set.locality.pick(executor, level);
    }
    boolean speculative = partition == TaskSet.NO_TASK;
    if (speculative && set.speculator != null && level == DelayScheduling.Level.ANY) {
      partition = set.speculator.pickCopy(executor);
    }
    if (partition == TaskSet.NO_TASK) {
      return false;
    }
    launch(set, executor, partition, speculative);
    return true;
  }

  private void launch(TaskSet set, Executor executor, int partition, boolean speculative) {
    long nowMs = sim.nowMs();
    int flags = 0;
    if (speculative) {
      flags = Attempts.SPECULATIVE;
      sim.tally.speculativeCopies++;
    } else {
      set.take(partition);
      flags |= set.stage.isRepeat(partition) ? Attempts.REPEAT : 0;
      sim.tally.taskWaits.record(nowMs - set.submittedMs);
    }
    executor.running++;
    set.queue.addRunning(set, 1);
    sim.demand.onTaskStart(set, speculative);
    int id = sim.durations.start(set, executor, partition, flags);
    if ((attempts.flags(id) & Attempts.REPEAT) != 0) {
      onRepeatLaunched(executor);
    }
    if (set.speculator != null) {
      set.speculator.onLaunch(id);
    }
    if (set.pendingCount() == 0 && set.isQueued()) {
      refresh(set);
    }
  }

  private void onRepeatLaunched(Executor executor) {
    executor.repeating++;
    if (--repeatsLeft < 0) {
      sim.end(
          Outcome.Status.STALLED,
          "Work is lost and recomputed without end: executors leave faster than it gets done.");
    }
  }

  /** The attempt's time is up. */
  void onDue(int id) {
    int flags = attempts.flags(id);
    TaskSet set = attempts.set(id);
    Executor executor = attempts.executor(id);
    if (flags == 0
        && set.plain
        && set.pendingCount() > 1
        && set.queue.first() == set
        && executor.state == ExecutorState.BUSY
        && executor.isLive()) {
      handOver(id, set, executor);
    } else if ((flags
            & (Attempts.GONE | Attempts.FAILS | Attempts.FETCH_FAILS | Attempts.REFETCHES))
        != 0) {
      sim.faults.onDue(id);
    } else {
      succeed(id, set, executor, flags);
    }
  }

  /**
   * The common case of {@link #succeed}: the slot goes straight to the same set's next task, so no
   * count of running tasks, no order of sets and no executor's state can change.
   */
  private void handOver(int id, TaskSet set, Executor executor) {
    long nowMs = sim.nowMs();
    StageRun stage = set.stage;
    int finished = attempts.partition(id);
    int next = set.tasks - set.pendingCount();
    set.take(next);
    attempts.relaunch(id, next, nowMs, sim.durations.plainEndMs(set, next, nowMs));
    stage.markDone(finished);
    if (stage.output != null) {
      sim.outputs.register(stage, finished, executor);
    }
    sim.demand.onHandOver(set);
    sim.tally.tasksSucceeded++;
    sim.tally.taskWaits.record(nowMs - set.submittedMs);
  }

  private void succeed(int id, TaskSet set, Executor executor, int flags) {
    int partition = attempts.partition(id);
    StageRun stage = set.stage;
    freeSlot(id);
    if (set.speculator != null) {
      set.speculator.onSuccess(id);
    }
    attempts.recycle(id);
    sim.tally.tasksSucceeded++;
    boolean first = !stage.isDone(partition) && !stage.unreachable;
    if (first) {
      takeResult(set, executor, partition, flags);
    }
    // Spark offers the slot again before the DAG scheduler hears of the result.
    offer(executor);
    if (first && stage.missing() == 0) {
      sim.dag.onAllPartitionsDone(stage);
    }
  }

  void freeSlot(int id) {
    TaskSet set = attempts.set(id);
    Executor executor = attempts.executor(id);
    executor.running--;
    if ((attempts.flags(id) & Attempts.REPEAT) != 0) {
      executor.repeating--;
    }
    set.queue.addRunning(set, -1);
    sim.demand.onTaskEnd(set);
  }

  private void takeResult(TaskSet set, Executor executor, int partition, int flags) {
    StageRun stage = set.stage;
    stage.markDone(partition);
    if (stage.output != null) {
      sim.outputs.register(stage, partition, executor);
    }
    if (set.hasExtras) {
      sim.cache.onTaskSucceeded(stage, partition, executor);
    }
    if (set.skew != null) {
      set.skew.onTaskFinished(executor);
    }
    if (flags != 0 && (stage.wasLost(partition) || (flags & Attempts.REBUILDS_CACHE) != 0)) {
      sim.tally.recomputedTasks++;
    }
    TaskSet current = stage.current;
    if (stage.attempts > 1 && current != null && current.isPending(partition)) {
      // An earlier attempt's task has done what the present one still meant to.
      current.take(partition);
      sim.demand.onDropped(current, 1, false);
      refresh(current);
    }
  }
}
