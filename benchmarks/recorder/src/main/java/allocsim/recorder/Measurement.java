package allocsim.recorder;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The figures of one run. It shares no code with the simulator's log reader, which it helps to
 * check.
 */
final class Measurement {
  private final List<Run.Sample> changes = new ArrayList<>();
  private final Set<String> live = new HashSet<>();
  private long startMs;
  private long endMs;
  private int tasksSucceeded;

  void add(JsonNode event) {
    long timeMs = event.path("Timestamp").asLong();
    String executor = event.path("Executor ID").asText();
    switch (event.path("Event").asText()) {
      case "SparkListenerApplicationStart" -> startMs = timeMs;
      case "SparkListenerApplicationEnd" -> endMs = timeMs;
      case "SparkListenerExecutorAdded" ->
          changes.add(new Run.Sample(timeMs, live.add(executor) ? 1 : 0));
      case "SparkListenerExecutorRemoved" ->
          changes.add(new Run.Sample(timeMs, live.remove(executor) ? -1 : 0));
      case "SparkListenerTaskEnd" ->
          tasksSucceeded += event.at("/Task End Reason/Reason").asText().equals("Success") ? 1 : 0;
      default -> {}
    }
  }

  /**
   * An executor counts from its addition to its first removal, or else to the application's end.
   */
  void writeTo(ObjectNode run, List<Run.Sample> targets) {
    changes.sort(
        Comparator.comparingLong(Run.Sample::epochMs).thenComparingInt(Run.Sample::executors));
    List<Run.Sample> registered = new ArrayList<>();
    long executorMs = 0;
    int count = 0;
    for (Run.Sample change : changes) {
      if (change.executors() != 0 && change.epochMs() <= endMs) {
        executorMs += change.executors() * (endMs - change.epochMs());
        count += change.executors();
        registered.add(new Run.Sample(change.epochMs(), count));
      }
    }
    run.put("durationSeconds", (endMs - startMs) / 1000.0);
    run.put("executorSeconds", executorMs / 1000.0);
    run.put("peakExecutors", registered.stream().mapToInt(Run.Sample::executors).max().orElse(0));
    run.put("tasksSucceeded", tasksSucceeded);
    series(registered, run.putArray("registered"));
    if (!targets.isEmpty()) {
      series(targets, run.putArray("target"));
    }
  }

  /** Pairs of seconds from the start and a count, wherever the count changes. */
  private void series(List<Run.Sample> samples, ArrayNode pairs) {
    int last = -1;
    for (Run.Sample sample : samples) {
      if (sample.executors() != last) {
        last = sample.executors();
        pairs.addArray().add(Math.rint((sample.epochMs() - startMs) / 10.0) / 100).add(last);
      }
    }
  }
}
