package allocsim.engine;

import allocsim.engine.JobDriver.ActiveJob;
import allocsim.engine.StageRun.State;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Submits each stage once its parents' output is there, and again after a fetch failure. */
final class DagScheduler {
  private static final long RESUBMIT_TIMEOUT_MS = 200;

  private final Simulation sim;
  private final @Nullable StageRun[] stages;
  private final Set<TaskSet> activeSets = new LinkedHashSet<>();
  private final Deque<StageRun> toSubmit = new ArrayDeque<>();
  private long setsMade;

  /** It is one thread, and prepares one stage after another. */
  private long busyUntilMs;

  DagScheduler(Simulation sim) {
    this.sim = sim;
    stages = new StageRun[sim.workload.stages().size()];
  }

  /** Null for a stage that no job has reached, or that none can need again. */
  @Nullable StageRun find(int stage) {
    return stages[stage];
  }

  /** The current attempts of the running stages. */
  Set<TaskSet> activeSets() {
    return activeSets;
  }

  void submit(ActiveJob job, List<Integer> finalStages) {
    for (int id : finalStages) {
      StageRun stage = stageFor(id, job);
      if (stage.missing() > 0) {
        job.unfinishedStages++;
        stage.waitingJobs.add(job);
        submit(stage);
      }
    }
    if (job.unfinishedStages == 0) {
      sim.jobs.onJobEnd(job);
    }
  }

  /** The map stages whose output a stage needs now and lacks. */
  List<StageRun> missingParents(StageRun stage) {
    List<StageRun> missing = new ArrayList<>();
    for (int id : sim.lineage.shufflesRead(stage.id, sim.cache::isWhollyCached)) {
      StageRun parent = stageFor(id, stage.job);
      if (parent.missing() > 0) {
        missing.add(parent);
      }
    }
    return missing;
  }

  /** Its last partition is done, whichever attempt did it. */
  void onAllPartitionsDone(StageRun stage) {
    if (stage.state == State.RUNNING) {
      complete(stage);
    }
  }

  void onFetchFailed(StageRun stage, boolean counted) {
    retire(stage);
    stage.state = State.FAILED;
    int limit = sim.config.failures().maxConsecutiveStageAttempts();
    if (counted && ++stage.failedAttempts >= limit) {
      sim.end(
          Outcome.Status.FAILED,
          "Stage "
              + stage.id
              + " could not fetch its shuffle input in "
              + limit
              + " attempts in a row (spark.stage.maxConsecutiveAttempts).");
    }
    sim.events.after(
        RESUBMIT_TIMEOUT_MS,
        () -> {
          sim.tally.stageRetries++;
          stage.state = State.IDLE;
          submit(stage);
        });
  }

  void onUnreachable(int id) {
    StageRun stage = stages[id];
    if (stage != null) {
      stages[id] = null;
      stage.unreachable = true;
      sim.outputs.onUnreachable(stage);
    }
  }

  /** A stage that is not under way runs with the priority of the job that asks for it. */
  private StageRun stageFor(int id, ActiveJob job) {
    StageRun stage = stages[id];
    if (stage == null) {
      stage = new StageRun(id, sim.workload.stages().get(id), job);
      stages[id] = stage;
    } else if (stage.state == State.IDLE) {
      stage.job = job;
    }
    return stage;
  }

  /** Depth first, parents in ID order. */
  private void submit(StageRun root) {
    toSubmit.push(root);
    while (!toSubmit.isEmpty()) {
      StageRun stage = toSubmit.pop();
      if (stage.state != State.IDLE) {
        continue;
      }
      List<StageRun> parents = stage.missing() == 0 ? List.of() : missingParents(stage);
      stage.awaitedParents = parents.size();
      stage.state = parents.isEmpty() ? State.RUNNING : State.WAITING;
      for (int index = parents.size() - 1; index >= 0; index--) {
        parents.get(index).waitingChildren.add(stage);
        toSubmit.push(parents.get(index));
      }
      if (parents.isEmpty()) {
        startAttempt(stage);
      }
    }
  }

  private void startAttempt(StageRun stage) {
    TaskSet set = new TaskSet(stage, setsMade++, sim);
    stage.current = set;
    stage.attempts++;
    activeSets.add(set);
    sim.outputs.prepare(stage);
    sim.demand.onStageSubmitted(set);
    for (SimulationListener listener : sim.listeners) {
      listener.onStageSubmitted(stage.id, sim.nowMs());
    }
    if (stage.missing() == 0) {
      // The tasks of a failed attempt have finished it meanwhile.
      sim.events.after(
          0,
          () -> {
            if (!set.zombie && stage.missing() == 0) {
              complete(stage);
            }
          });
    }
    long driverMs = Millis.plus(sim.config.taskCosts().stageMs(), stage.spec.driverMs());
    busyUntilMs = Millis.plus(Math.max(busyUntilMs, sim.nowMs()), driverMs);
    sim.afterDriverTime(busyUntilMs - sim.nowMs(), () -> sim.tasks.submit(set));
  }

  private void complete(StageRun stage) {
    TaskSet last = retire(stage);
    stage.state = State.IDLE;
    stage.failedAttempts = 0;
    if (stage.output == null && (last.running > 0 || stage.attempts > 1)) {
      sim.faults.killAttemptsOf(stage);
    }
    for (SimulationListener listener : sim.listeners) {
      listener.onStageCompleted(stage.id, sim.nowMs());
    }
    StageRun[] children = stage.waitingChildren.toArray(new StageRun[0]);
    stage.waitingChildren.clear();
    Arrays.sort(children, (first, second) -> Integer.compare(first.job.id, second.job.id));
    for (StageRun child : children) {
      if (--child.awaitedParents == 0) {
        child.state = State.IDLE;
        submit(child);
      }
    }
    for (ActiveJob job : stage.waitingJobs) {
      if (--job.unfinishedStages == 0) {
        sim.jobs.onJobEnd(job);
      }
    }
    stage.waitingJobs.clear();
  }

  private TaskSet retire(StageRun stage) {
    TaskSet set = Objects.requireNonNull(stage.current);
    stage.current = null;
    activeSets.remove(set);
    sim.demand.onStageCompleted(set);
    set.zombie = true;
    sim.tasks.refresh(set);
    return set;
  }
}
