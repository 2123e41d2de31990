package allocsim.input.rebuild;

import allocsim.input.log.RecordedApplication;
import allocsim.input.log.RecordedExecutor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * The time from request to registration, as the recorded executors show it.
 *
 * @param meanMs for an executor that starts alone
 * @param uncertainty the relative standard error of the mean
 * @param longestMs of the start-ups that were used
 * @param heldBack executors that came so late that the cluster must have been full
 */
record StartupTimes(
    int samples,
    long meanMs,
    long jitterMs,
    long contentionMs,
    double uncertainty,
    long longestMs,
    int heldBack) {
  /** One start-up says nothing of its own spread; this stands in for it. */
  private static final double LONE_UNCERTAINTY = 0.25;

  /** Standard errors that a slope needs; fewer where one host's processors are certainly shared. */
  private static final double SIGNIFICANCE = 3;

  private static final double SIGNIFICANCE_ON_ONE_HOST = 1.5;

  private record Start(long requestedMs, long addedMs) {
    double durationMs() {
      return (double) (addedMs - requestedMs);
    }
  }

  static StartupTimes of(RecordedApplication log, long[] replayedMs, boolean oneHost) {
    List<Start> all = match(log.executors(), replayedMs);
    Sample durations = new Sample();
    all.forEach(start -> durations.add(start.durationMs()));
    double fenceMs =
        Math.max(
            2 * durations.quantile(0.75), durations.median() + 5 * durations.robustDeviation());
    List<Start> starts = all.stream().filter(start -> start.durationMs() <= fenceMs).toList();
    double[] others = othersStarting(starts);
    double contentionMs =
        contentionMs(starts, others, oneHost ? SIGNIFICANCE_ON_ONE_HOST : SIGNIFICANCE);
    Sample alone = new Sample();
    IntStream.range(0, starts.size())
        .forEach(index -> alone.add(starts.get(index).durationMs() - contentionMs * others[index]));
    double meanMs = Math.max(0, alone.mean());
    double overallMs =
        Math.max(1, starts.stream().mapToDouble(Start::durationMs).average().orElse(1));
    double relativeDeviation = alone.deviation() / overallMs;
    // A uniform spread of +-j has a deviation of j over the root of 3.
    long jitterMs = Math.round(meanMs * Math.min(1, Math.sqrt(3) * relativeDeviation));
    double uncertainty =
        starts.size() < 2 ? LONE_UNCERTAINTY : relativeDeviation / Math.sqrt(starts.size());
    long longestMs = (long) starts.stream().mapToDouble(Start::durationMs).max().orElse(0);
    return new StartupTimes(
        starts.size(),
        Math.round(meanMs),
        jitterMs,
        Math.round(contentionMs),
        uncertainty,
        longestMs,
        all.size() - starts.size());
  }

  /**
   * Requests were matched first in, first out, which hides the spread. Clusters number executors in
   * the order of request, so each wave of overlapping start-ups is matched again by ID.
   */
  private static List<Start> match(List<RecordedExecutor> executors, long[] replayedMs) {
    List<Start> starts = new ArrayList<>();
    List<RecordedExecutor> wave = new ArrayList<>();
    List<Long> requestsMs = new ArrayList<>();
    boolean explained =
        Arrays.stream(replayedMs).allMatch(timeMs -> timeMs != RequestReplay.UNEXPLAINED);
    for (int index = 0; index < executors.size(); index++) {
      RecordedExecutor executor = executors.get(index);
      long requestedMs =
          explained || executor.requestedMs() == RecordedApplication.NONE
              ? replayedMs[index]
              : executor.requestedMs();
      if (!executor.inferred() && requestedMs >= 0 && requestedMs <= executor.addedMs()) {
        if (!wave.isEmpty() && requestedMs > wave.get(wave.size() - 1).addedMs()) {
          closeWave(wave, requestsMs, starts);
        }
        wave.add(executor);
        requestsMs.add(requestedMs);
      }
    }
    closeWave(wave, requestsMs, starts);
    return starts;
  }

  private static void closeWave(
      List<RecordedExecutor> wave, List<Long> requestsMs, List<Start> starts) {
    List<RecordedExecutor> byId =
        wave.stream()
            .sorted(
                Comparator.<RecordedExecutor>comparingInt(executor -> executor.id().length())
                    .thenComparing(RecordedExecutor::id))
            .toList();
    Collections.sort(requestsMs);
    boolean possible =
        IntStream.range(0, wave.size())
            .allMatch(index -> requestsMs.get(index) <= byId.get(index).addedMs());
    for (int index = 0; index < wave.size(); index++) {
      starts.add(new Start(requestsMs.get(index), (possible ? byId : wave).get(index).addedMs()));
    }
    wave.clear();
    requestsMs.clear();
  }

  /** For each start-up, how many others were under way, on average over its time. */
  private static double[] othersStarting(List<Start> starts) {
    TreeMap<Long, Integer> changes = new TreeMap<>();
    for (Start start : starts) {
      changes.merge(start.requestedMs, 1, Integer::sum);
      changes.merge(start.addedMs, -1, Integer::sum);
    }
    Map<Long, Double> areaUpTo = new HashMap<>();
    double area = 0;
    long lastMs = 0;
    int starting = 0;
    for (Map.Entry<Long, Integer> change : changes.entrySet()) {
      area += (double) starting * (change.getKey() - lastMs);
      areaUpTo.put(change.getKey(), area);
      lastMs = change.getKey();
      starting += change.getValue();
    }
    return starts.stream()
        .mapToDouble(
            start ->
                start.durationMs() == 0
                    ? 0
                    : (areaUpTo.getOrDefault(start.addedMs, 0.0)
                                - areaUpTo.getOrDefault(start.requestedMs, 0.0))
                            / start.durationMs()
                        - 1)
        .toArray();
  }

  /** The slope of start-up time against company, if the log shows one. */
  private static double contentionMs(List<Start> starts, double[] others, double significance) {
    SimpleRegression line = new SimpleRegression();
    IntStream.range(0, others.length)
        .forEach(index -> line.addData(others[index], starts.get(index).durationMs()));
    if (!(line.getSlope() > significance * line.getSlopeStdErr())) {
      return 0;
    }
    // Taking turns on one processor is the most that company can cost: a start-up for each other.
    double meanMs = starts.stream().mapToDouble(Start::durationMs).average().orElse(0);
    return Math.min(line.getSlope(), meanMs / (1 + Arrays.stream(others).average().orElse(0)));
  }
}
