package allocsim.engine;

import allocsim.engine.Draws.Purpose;
import allocsim.workload.Stage;
import allocsim.workload.TaskTimes;
import java.util.Objects;

/** Works out at its launch how long an attempt holds its slot, and whether it will fail. */
final class TaskDurations {
  private static final long MICROS_PER_MS = 1000;

  private final Simulation sim;
  private final SimulationConfig.TaskCosts costs;
  private final long timeKey;
  private final long failureKey;
  private final long launchMicros;
  private final double factor;
  private final double failureRate;

  private long driverFreeAtMicros;

  TaskDurations(Simulation sim) {
    this.sim = sim;
    SimulationConfig config = sim.config;
    Draws draws = sim.draws;
    costs = config.taskCosts();
    launchMicros = costs.launchMicros();
    timeKey = draws.key(Purpose.TASK_TIME);
    failureKey = draws.key(Purpose.TASK_FAILURE);
    factor = draws.level(Purpose.TASK_TIME_LEVEL, costs.uncertainty()) / costs.speedup();
    failureRate = config.failures().taskFailureRate();
  }

  long timeKey(int stage) {
    return Draws.hash(timeKey, stage);
  }

  /** A task's own time, which is the same in every attempt and under every policy. */
  long ownMs(TaskTimes times, long stageKey, int partition) {
    if (times instanceof TaskTimes.Listed listed && factor == 1) {
      return listed.at(partition);
    }
    return scaled(times.millis(partition, Draws.unit(stageKey, partition)));
  }

  private long ownMs(TaskSet set, int partition) {
    double[] drawnMs = set.drawnMs;
    return drawnMs == null ? ownMs(set.times, set.timeKey, partition) : scaled(drawnMs[partition]);
  }

  private long scaled(double ms) {
    return Math.min(Math.round(ms * factor), TimingWheel.LAST_MS);
  }

  void prepare(TaskSet set) {
    Stage spec = set.stage.spec;
    if (sim.config.shuffle().serveBytesPerSecond() > 0) {
      set.busiestSource = sim.outputs.busiestSource(spec);
    }
    set.hasExtras =
        failureRate > 0
            || set.busiestSource != null
            || spec.taskMemoryBytes() > 0
            || sim.cache.concerns(set.stage);
  }

  /** The end of a plain set's task on an executor that has already finished one of them. */
  long plainEndMs(TaskSet set, int partition, long nowMs) {
    return sentAtMs(nowMs) + ownMs(set, partition);
  }

  /** Starts the attempt and returns its ID. */
  int start(TaskSet set, Executor executor, int partition, int flags) {
    long nowMs = sim.nowMs();
    long startMs = sentAtMs(nowMs);
    if (sim.warmups.takeTime()) {
      startMs = sim.warmups.stageReadyMs(set, executor, startMs);
    }
    long ownMs = ownMs(set, partition);
    return set.hasExtras || set.inputLost || flags != 0
        ? startWithExtras(set, executor, partition, flags, startMs, ownMs)
        : run(set, executor, partition, 0, startMs, ownMs);
  }

  private int startWithExtras(
      TaskSet set, Executor executor, int partition, int givenFlags, long startMs, long ownMs) {
    StageRun stage = set.stage;
    int flags = givenFlags;
    long runMs =
        (flags & Attempts.SPECULATIVE) != 0
            ? Objects.requireNonNull(set.speculator).copyMs(ownMs)
            : ownMs;
    long rebuildMs = sim.cache.read(stage, partition);
    if (rebuildMs != CacheBlocks.ALL_PRESENT) {
      flags |= Attempts.REBUILDS_CACHE | Attempts.REPEAT;
      runMs += rebuildMs;
    }
    if ((set.inputLost || rebuildMs != CacheBlocks.ALL_PRESENT)
        && !sim.dag.missingParents(stage).isEmpty()) {
      return run(set, executor, partition, flags | Attempts.FETCH_FAILS, sim.nowMs(), 0);
    }
    runMs = Millis.plus(runMs, spillMs(set, executor));
    runMs = Math.max(runMs, fetchMs(set, startMs));
    if (failureRate > 0) {
      double draw =
          Draws.unit(
              Draws.hash(Draws.hash(failureKey, stage.id), partition), stage.failures(partition));
      if (draw < failureRate) {
        flags |= Attempts.FAILS;
        runMs = Math.round(runMs * draw / failureRate);
      }
    }
    return run(set, executor, partition, flags, startMs, runMs);
  }

  private int run(
      TaskSet set, Executor executor, int partition, int flags, long startMs, long runMs) {
    int id = sim.attempts.open(set, executor, partition, flags, sim.nowMs());
    if (!sim.warmups.park(id, executor, startMs, runMs)) {
      sim.attempts.ends.add(id, Millis.plus(startMs, runMs));
    }
    return id;
  }

  /** The driver sends one task at a time. */
  private long sentAtMs(long nowMs) {
    if (launchMicros == 0) {
      return nowMs;
    }
    driverFreeAtMicros = Math.max(driverFreeAtMicros, nowMs * MICROS_PER_MS) + launchMicros;
    return (driverFreeAtMicros + MICROS_PER_MS / 2) / MICROS_PER_MS;
  }

  /** Each of N tasks may hold 1/N of what execution can take from storage; the rest spills. */
  private long spillMs(TaskSet set, Executor executor) {
    long wantedBytes = set.stage.spec.taskMemoryBytes();
    if (wantedBytes == 0) {
      return 0;
    }
    // The first of a wave is soon joined by its share of the others.
    int executors = sim.pool.live[set.profile].size();
    int share = (set.pendingCount() + set.running + executors - 1) / executors;
    int tasks = Math.min(executor.slots, Math.max(executor.running, share));
    long grantedBytes =
        sim.cache.makeRoomForExecution(executor, (long) ((double) wantedBytes * tasks)) / tasks;
    long spilledBytes = Math.max(0, wantedBytes - grantedBytes);
    if (spilledBytes == 0) {
      return 0;
    }
    sim.tally.reached(Mechanism.SPILL);
    sim.tally.spilledBytes += spilledBytes;
    return Math.round(1000.0 * spilledBytes / costs.spillBytesPerSecond());
  }

  /**
   * Reducers queue at the executor that holds most of their input. Fetching overlaps a task's own
   * time, so the fetch that a recorded time includes is not charged twice.
   */
  private long fetchMs(TaskSet set, long startMs) {
    MapOutputs.Share source = set.busiestSource;
    if (source == null) {
      return 0;
    }
    sim.tally.reached(Mechanism.SHUFFLE_SERVING);
    Executor server = source.executor();
    double serveMs =
        1000.0
            * source.bytes()
            / set.stage.spec.tasks()
            / sim.config.shuffle().serveBytesPerSecond();
    server.servingUntilMs = Math.max(server.servingUntilMs, (double) startMs) + serveMs;
    return Math.round(server.servingUntilMs) - startMs;
  }
}
