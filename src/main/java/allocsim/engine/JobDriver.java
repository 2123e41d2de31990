package allocsim.engine;

import allocsim.workload.Arrival;
import allocsim.workload.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The user's program: waits for the SparkContext, submits each job when it is due, and exits. */
final class JobDriver {
  private static final long READY_POLL_MS = 100;

  /** One submitted job. */
  static final class ActiveJob {
    final int index;

    /** Spark's job ID: the order of submission, and so the FIFO priority. */
    final int id;

    final String pool;
    final long startMs;
    int unfinishedStages;

    ActiveJob(int index, int id, String pool, long startMs) {
      this.index = index;
      this.id = id;
      this.pool = pool;
      this.startMs = startMs;
    }
  }

  private final Simulation sim;
  private final List<Job> jobs;
  private final SimulationConfig.Scheduling scheduling;
  private final EventQueue.Timer contextReady;
  private final int[] awaited;
  private final Followers afterStart;
  private final Followers afterEnd;
  private final Outcome.@Nullable JobSpan[] spans;
  private boolean ready;
  private int submitted;
  private int ended;
  private long activeSinceMs;
  private long activeMs;

  JobDriver(Simulation sim) {
    this.sim = sim;
    jobs = sim.workload.jobs();
    scheduling = sim.config.scheduling();
    contextReady = sim.events.timer(this::onContextReady);
    awaited = new int[jobs.size()];
    spans = new Outcome.JobSpan[jobs.size()];
    afterStart = new Followers(jobs.size());
    afterEnd = new Followers(jobs.size());
    for (int job = jobs.size() - 1; job >= 0; job--) {
      Arrival arrival = arrival(job);
      awaited[job] = arrival.afterEndOf().size() + arrival.afterStartOf().size();
      afterEnd.add(arrival.afterEndOf(), job);
      afterStart.add(arrival.afterStartOf(), job);
    }
  }

  /** The job's own arrival, or its recorded time where the settings ask for that. */
  static Arrival arrival(Job job, SimulationConfig.Scheduling scheduling) {
    long recordedMs = job.arrival().recordedMs();
    return scheduling.fixedArrivals() && recordedMs != Arrival.UNRECORDED
        ? Arrival.at(recordedMs)
        : job.arrival();
  }

  private Arrival arrival(int job) {
    return arrival(jobs.get(job), scheduling);
  }

  void onClusterReady() {
    contextReady.setBy(
        Millis.plus(
            sim.nowMs(),
            scheduling.minRegisteredExecutors() > 0 ? scheduling.maxRegisteredWaitMs() : 0));
  }

  void onExecutorRegistered() {
    if (!ready && sim.pool.registered.size() >= scheduling.minRegisteredExecutors()) {
      contextReady.setBy(Millis.roundUp(sim.nowMs(), READY_POLL_MS));
    }
  }

  void onJobEnd(ActiveJob job) {
    long nowMs = sim.nowMs();
    long triggerMs = arrival(job.index).notBeforeMs();
    spans[job.index] =
        new Outcome.JobSpan(job.index, triggerMs > 0 ? triggerMs : job.startMs, job.startMs, nowMs);
    if (++ended == submitted) {
      activeMs += nowMs - activeSinceMs;
    }
    sim.lineage.onJobEnd(job.index, sim.dag::onUnreachable);
    sim.monitor.onJobEndOrCleanup();
    for (Job.Unpersist unpersist : jobs.get(job.index).unpersists()) {
      sim.events.after(unpersist.delayMs(), () -> sim.cache.unpersist(unpersist.cachedRdd()));
    }
    afterEnd.forEach(job.index, this::onAwaitedEvent);
    exitIfDone();
  }

  long activeMs() {
    return activeMs + (ended < submitted ? sim.nowMs() - activeSinceMs : 0);
  }

  List<Outcome.JobSpan> spans() {
    List<Outcome.JobSpan> finished = new ArrayList<>(ended);
    for (Outcome.JobSpan span : spans) {
      if (span != null) {
        finished.add(span);
      }
    }
    return Collections.unmodifiableList(finished);
  }

  private void onContextReady() {
    ready = true;
    for (int job = 0; job < jobs.size(); job++) {
      if (awaited[job] == 0) {
        plan(job);
      }
    }
    exitIfDone();
  }

  private void onAwaitedEvent(int job) {
    if (--awaited[job] == 0) {
      plan(job);
    }
  }

  private void plan(int job) {
    Arrival arrival = arrival(job);
    long dueMs = Math.max(Millis.plus(sim.nowMs(), arrival.delayMs()), arrival.notBeforeMs());
    sim.events.at(Math.min(dueMs, TimingWheel.LAST_MS), () -> submit(job));
  }

  private void submit(int index) {
    if (ended == submitted) {
      activeSinceMs = sim.nowMs();
    }
    ActiveJob job = new ActiveJob(index, submitted++, jobs.get(index).pool(), sim.nowMs());
    sim.lineage.onJobStart(index);
    sim.monitor.onJobStart();
    afterStart.forEach(index, this::onAwaitedEvent);
    sim.afterDriverTime(
        sim.config.taskCosts().jobMs(), () -> sim.dag.submit(job, jobs.get(index).finalStages()));
  }

  private void exitIfDone() {
    if (ended == jobs.size()) {
      long tailMs =
          Math.min(Millis.plus(sim.workload.tailMs(), scheduling.lingerMs()), TimingWheel.LAST_MS);
      sim.events.after(tailMs, () -> sim.end(Outcome.Status.COMPLETED, null));
    }
  }
}
