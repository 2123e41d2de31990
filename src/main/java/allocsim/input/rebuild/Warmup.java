package allocsim.input.rebuild;

import allocsim.input.log.RecordedApplication;
import allocsim.input.log.StageAttempt;
import allocsim.input.log.TaskAttempts;
import allocsim.input.rebuild.StageWork.Task;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Measures what the first wave of tasks pays on a new executor, and on an executor new to a stage.
 * That belongs to the recorded executors, so it comes out of the tasks and is charged afresh.
 */
final class Warmup {
  /** A cold task's run time is held against this many warm tasks nearest to it in its stage. */
  private static final int NEIGHBOURS = 8;

  /** Run times are noisy, so an excess counts only at this many standard errors. */
  private static final double SIGNIFICANCE = 3;

  final long executorMs;
  final long stageMs;

  /** By executor, the driver first. */
  private final long[] firstLaunchMs;

  private final long[] firstEndMs;

  Warmup(RecordedApplication log, List<StageWork> works) {
    firstLaunchMs = new long[log.executors().size() + 1];
    firstEndMs = new long[firstLaunchMs.length];
    Arrays.fill(firstLaunchMs, Long.MAX_VALUE);
    Arrays.fill(firstEndMs, Long.MAX_VALUE);
    for (StageAttempt attempt : log.stageAttempts()) {
      TaskAttempts tasks = attempt.tasks();
      for (int row = 0; row < tasks.size(); row++) {
        int executor = tasks.executor(row) + 1;
        firstLaunchMs[executor] = Math.min(firstLaunchMs[executor], tasks.launchMs(row));
        firstEndMs[executor] = Math.min(firstEndMs[executor], tasks.slotFreedMs(row));
      }
    }
    Sample cold = new Sample();
    Sample newToStage = new Sample();
    Sample warm = new Sample();
    Sample coldRunExcess = new Sample();
    for (StageWork work : works) {
      List<Task> tasks = work.tasks().filter(task -> task.of().succeeded(task.row())).toList();
      Map<Integer, Long> arrivalMs = arrivals(work);
      Sample opening = new Sample();
      for (Task task : tasks) {
        long sinceArrivalMs = task.launchMs() - arrivalMs.getOrDefault(task.executor(), 0L);
        int deserializeMs = task.of().deserializeMs(task.row());
        if (task.launchMs() == firstLaunchMs[task.executor() + 1]) {
          cold.add(deserializeMs);
        } else if (sinceArrivalMs == 0 && !isCold(task)) {
          opening.add(deserializeMs);
        } else if (sinceArrivalMs > deserializeMs && !isCold(task)) {
          warm.add(deserializeMs);
        }
      }
      if (opening.size() > 0) {
        newToStage.add(opening.median());
      }
      compareRunTimes(tasks, coldRunExcess);
    }
    double warmMs = warm.size() > 0 ? warm.median() : newToStage.quantile(0);
    double standardErrorMs =
        coldRunExcess.robustDeviation() / Math.sqrt(Math.max(1, coldRunExcess.size()));
    boolean significant =
        coldRunExcess.size() >= NEIGHBOURS
            && coldRunExcess.median() > SIGNIFICANCE * standardErrorMs;
    // An executor that loads no classes has nothing to compile either.
    double loadingMs = Math.max(0, cold.median() - warmMs);
    stageMs = Math.round(Math.max(0, newToStage.median() - warmMs));
    executorMs =
        Math.round(loadingMs + (significant && loadingMs > 0 ? coldRunExcess.median() : 0));
  }

  /** When each executor launched its first task of the stage. */
  static Map<Integer, Long> arrivals(StageWork work) {
    Map<Integer, Long> arrivalMs = new HashMap<>();
    work.tasks().forEach(task -> arrivalMs.merge(task.executor(), task.launchMs(), Math::min));
    return arrivalMs;
  }

  /** What the engine would charge this task where it ran. */
  long chargedMs(Task task, Map<Integer, Long> arrivalMs) {
    long warmAtMs =
        Math.max(
            firstLaunchMs[task.executor() + 1] + executorMs,
            arrivalMs.getOrDefault(task.executor(), 0L) + stageMs);
    return Math.max(0, warmAtMs - task.launchMs());
  }

  private boolean isCold(Task task) {
    int executor = task.executor() + 1;
    // The driver may stamp a slot's next launch just before the end of its last task.
    return task.launchMs() - firstLaunchMs[executor]
        < (firstEndMs[executor] - firstLaunchMs[executor]) / 2;
  }

  /** Neighbours, since partitions often come sorted by size and the first tasks are the largest. */
  private void compareRunTimes(List<Task> tasks, Sample excess) {
    int[] warm =
        IntStream.range(0, tasks.size()).filter(index -> !isCold(tasks.get(index))).toArray();
    for (int index = 0; index < tasks.size() && warm.length >= NEIGHBOURS; index++) {
      int place = Arrays.binarySearch(warm, index);
      // Only a cold task with warm ones on both sides can be told from a trend.
      if (place < -1 && -place - 1 < warm.length) {
        int from = Math.max(0, Math.min(warm.length - NEIGHBOURS, -place - 1 - NEIGHBOURS / 2));
        Sample nearby = new Sample();
        Arrays.stream(warm, from, from + NEIGHBOURS)
            .forEach(other -> nearby.add(runMs(tasks.get(other))));
        excess.add(runMs(tasks.get(index)) - nearby.median());
      }
    }
  }

  private static double runMs(Task task) {
    return (double) (task.durationMs() - task.of().deserializeMs(task.row()));
  }
}
