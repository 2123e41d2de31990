package allocsim.engine;

import allocsim.workload.ShuffleOutput;
import allocsim.workload.Stage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stage across its attempts: which partitions are done, and who waits for it. */
final class StageRun {
  /** Where the DAG scheduler has it. */
  enum State {
    IDLE,
    WAITING,
    RUNNING,
    FAILED
  }

  final int id;
  final Stage spec;
  final @Nullable ShuffleOutput output;
  final List<StageRun> waitingChildren = new ArrayList<>();
  final List<JobDriver.ActiveJob> waitingJobs = new ArrayList<>();
  State state = State.IDLE;
  JobDriver.ActiveJob job;
  @Nullable TaskSet current;
  int awaitedParents;
  int attempts;
  int failedAttempts;
  boolean unreachable;

  // MapOutputs
  final List<MapOutputs.Holding> holdings = new ArrayList<>();
  int[] nextOutput = MapOutputs.NO_LINKS;

  private final Partitions undone;
  private int missing;

  /** Partitions whose work was lost or failed; and of those, the ones that had been finished. */
  private final BitSet repeated = new BitSet(0);

  private final BitSet recomputed = new BitSet(0);
  private final Map<Integer, Integer> failures = new HashMap<>();

  StageRun(int id, Stage spec, JobDriver.ActiveJob job) {
    this.id = id;
    this.spec = spec;
    this.job = job;
    output = spec.output();
    missing = spec.tasks();
    undone = Partitions.all(missing);
  }

  int missing() {
    return missing;
  }

  Partitions missingPartitions() {
    return undone.copy();
  }

  boolean isDone(int partition) {
    return !undone.has(partition);
  }

  void markDone(int partition) {
    undone.remove(partition);
    missing--;
  }

  void markLost(int partition) {
    undone.add(partition);
    missing++;
    recomputed.set(partition);
    repeated.set(partition);
  }

  void markInterrupted(int partition) {
    repeated.set(partition);
  }

  void markFailed(int partition) {
    failures.merge(partition, 1, Integer::sum);
  }

  int failures(int partition) {
    return failures.isEmpty() ? 0 : failures.getOrDefault(partition, 0);
  }

  boolean isRepeat(int partition) {
    return repeated.get(partition);
  }

  boolean wasLost(int partition) {
    return recomputed.get(partition);
  }
}
