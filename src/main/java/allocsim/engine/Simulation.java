package allocsim.engine;

import allocsim.engine.Outcome.Status;
import allocsim.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run: wires the rooms together, which reach each other through it, and dispatches events. */
public final class Simulation {
  final Workload workload;
  final SimulationConfig config;
  final SimulationListener[] listeners;
  final int profiles;
  final Draws draws;
  final DrawnTimes drawnTimes;
  final EventQueue events = new EventQueue();
  final Attempts attempts = new Attempts();
  final Tally tally = new Tally();
  final Lineage lineage;
  final JobDriver jobs;
  final DagScheduler dag;
  final TaskScheduler tasks;
  final TaskDurations durations;
  final Warmups warmups;
  final TaskFaults faults;
  final MapOutputs outputs;
  final CacheBlocks cache;
  final ExecutorPool pool;
  final ExecutorMonitor monitor;
  final ExecutorLosses losses;
  final Demand demand;
  final Allocator allocator;
  final Provisioner provisioner;

  private @Nullable Status status;
  private @Nullable String reason;

  /** While they are being made, rooms may read only the fields above {@code lineage}. */
  Simulation(
      Workload workload,
      SimulationConfig config,
      long seed,
      int run,
      DrawnTimes drawnTimes,
      List<SimulationListener> listeners) {
    this.workload = workload;
    this.config = config;
    this.listeners = listeners.toArray(new SimulationListener[0]);
    profiles = config.shapes().size();
    draws = new Draws(seed, run);
    this.drawnTimes = drawnTimes;
    lineage = new Lineage(workload);
    jobs = new JobDriver(this);
    dag = new DagScheduler(this);
    tasks = new TaskScheduler(this);
    durations = new TaskDurations(this);
    warmups = new Warmups(this);
    faults = new TaskFaults(this);
    outputs = new MapOutputs(this);
    cache = new CacheBlocks(this);
    pool = new ExecutorPool(this);
    monitor = new ExecutorMonitor(this);
    losses = new ExecutorLosses(this);
    demand = new Demand(this);
    allocator = new Allocator(this);
    provisioner = new Provisioner(this);
  }

  /**
   * Simulates the workload once. It always returns: a run that cannot finish says why.
   *
   * @param run counts from 0; each run of a seed has draws of its own
   */
  public static Outcome run(
      Workload workload,
      SimulationConfig config,
      long seed,
      int run,
      DrawnTimes drawnTimes,
      List<SimulationListener> listeners) {
    return new Simulation(workload, config, seed, run, drawnTimes, listeners).run();
  }

  Outcome run() {
    allocator.start();
    losses.start();
    events.at(
        config.startup().clusterReadyMs(),
        () -> {
          provisioner.start();
          jobs.onClusterReady();
        });
    long horizonMs =
        Math.min(
            Math.min(config.limits().ttlMs(), config.limits().maxSimulatedMs()),
            TimingWheel.LAST_MS - 1);
    while (status == null) {
      step(horizonMs);
    }
    return outcome(status);
  }

  private void step(long horizonMs) {
    long timerMs = events.nextMs();
    int attempt = attempts.ends.pollUpTo(Math.min(timerMs, horizonMs));
    if (attempt != TimingWheel.NONE) {
      advanceTo(attempts.ends.cursorMs());
      tasks.onDue(attempt);
    } else if (timerMs <= horizonMs) {
      advanceTo(timerMs);
      events.fireNext();
    } else if (timerMs == Millis.NEVER && attempts.ends.isEmpty()) {
      end(
          Status.STALLED,
          "Tasks are waiting, but no executor can come: the target is "
              + allocator.target()
              + " and the cluster grants no more.");
    } else {
      advanceTo(horizonMs);
      String limit =
          horizonMs == config.limits().ttlMs()
              ? "the platform's time limit"
              : "the simulator's limit on simulated time";
      end(Status.EXPIRED, "It was still running after " + horizonMs / 1000 + " s, " + limit + ".");
    }
  }

  private void advanceTo(long timeMs) {
    if (listeners.length > 0 && timeMs > nowMs()) {
      for (SimulationListener listener : listeners) {
        listener.onInterval(allocator, nowMs(), timeMs);
      }
    }
    events.advanceTo(timeMs);
  }

  long nowMs() {
    return events.nowMs();
  }

  /** Driver work that takes no time is done in place, and so keeps its order. */
  void afterDriverTime(long driverMs, Runnable action) {
    if (driverMs == 0) {
      action.run();
    } else {
      events.after(Math.min(driverMs, TimingWheel.LAST_MS), action);
    }
  }

  boolean isOver() {
    return status != null;
  }

  /** The first verdict stands. */
  void end(Status verdict, @Nullable String why) {
    if (status == null) {
      status = verdict;
      reason = why;
    }
  }

  private Outcome outcome(Status verdict) {
    Map<ExecutorState, Long> stateMs = pool.closeAll();
    List<Outcome.ExecutorLife> ledger = new ArrayList<>(pool.all().size());
    long executorMs = 0;
    for (Executor executor : pool.all()) {
      ledger.add(
          new Outcome.ExecutorLife(
              executor.id,
              executor.profile,
              executor.host,
              executor.requestedMs,
              executor.registeredMs,
              executor.removedMs));
      executorMs += Math.max(0, executor.removedMs - executor.registeredMs);
    }
    return new Outcome(
        verdict,
        reason,
        nowMs(),
        jobs.activeMs(),
        executorMs,
        stateMs,
        pool.peak(),
        allocator.peakTarget(),
        tally.counts(),
        Collections.unmodifiableList(ledger),
        jobs.spans(),
        tally.taskWaits.percentiles(),
        tally.mechanisms());
  }
}
