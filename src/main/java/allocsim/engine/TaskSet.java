package allocsim.engine;

import allocsim.workload.TaskTimes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One attempt of a stage: the tasks that it has yet to launch. */
final class TaskSet extends IndexedHeap.Node {
  static final int NO_TASK = -1;

  final StageRun stage;
  final int profile;
  final int tasks;

  /** Counts up over the run. */
  final long sequence;

  final int priority;
  final long submittedMs;
  final long timeKey;
  final SchedulingQueue queue;
  final SchedulingQueue.Pool pool;
  final TaskTimes times;
  final double @Nullable [] drawnMs;
  final Map<Integer, Integer> failures = new HashMap<>();

  /** False while the driver still prepares it. */
  boolean offered;

  /** Launches nothing more, though its running tasks carry on. */
  boolean zombie;

  /** Shuffle output that it reads has been lost since it was submitted. */
  boolean inputLost;

  /** Whether a task needs more than its own time worked out at launch. */
  boolean hasExtras;

  /** Nothing about it is special: its tasks go out in order, to any executor, and just succeed. */
  boolean plain;

  int running;
  int countedRunning;
  @Nullable DelayScheduling locality;
  @Nullable SkewedExecutors skew;
  @Nullable Speculator speculator;
  MapOutputs.@Nullable Share busiestSource;

  private final Partitions pending;
  private final IntStack requeued = new IntStack();
  private int pendingCount;
  private int cursor;

  TaskSet(StageRun stage, long sequence, Simulation sim) {
    this.stage = stage;
    this.sequence = sequence;
    profile = stage.spec.profile();
    tasks = stage.spec.tasks();
    priority = stage.job.id;
    submittedMs = sim.nowMs();
    timeKey = sim.durations.timeKey(stage.id);
    times = stage.spec.times();
    drawnMs = sim.drawnTimes.millis(new DrawnTimes.StageDraw(times, timeKey, tasks));
    queue = sim.tasks.queue(profile);
    pool = queue.pool(stage.job.pool);
    pending = stage.missingPartitions();
    pendingCount = stage.missing();
  }

  int pendingCount() {
    return pendingCount;
  }

  int pendingCopies() {
    return speculator == null ? 0 : speculator.pendingCopies();
  }

  boolean isPending(int partition) {
    return pending.has(partition);
  }

  boolean wantsSlots() {
    return offered && !zombie && (pendingCount > 0 || pendingCopies() > 0);
  }

  /** Whether it has a task for whichever executor is offered. */
  boolean takesAnyExecutor() {
    return pendingCount > 0 && locality == null && skew == null;
  }

  /** The task last requeued, else the lowest index. One must be pending. */
  int next() {
    while (!requeued.isEmpty()) {
      if (pending.has(requeued.peek())) {
        return requeued.peek();
      }
      requeued.pop();
    }
    cursor = pending.firstFrom(cursor);
    return cursor;
  }

  void take(int partition) {
    pending.remove(partition);
    pendingCount--;
  }

  void requeue(int partition) {
    plain = false;
    pending.add(partition);
    pendingCount++;
    requeued.push(partition);
    if (locality != null) {
      locality.onRequeued(partition);
    }
  }
}
