package allocsim.recorder;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One workload and the settings to run it under.
 *
 * @param executors {@code emulated} or {@code real}
 * @param startupMs how long an emulated executor takes to register, plus up to the jitter
 * @param phases one after another; each is a list of driver threads, and each of those a list of
 *     steps
 * @param runs Spark's settings, by the name of the run
 */
public record Plan(
    String name,
    String executors,
    long startupMs,
    long startupJitterMs,
    Map<String, Stage> stages,
    List<List<List<Step>>> phases,
    Map<String, Map<String, String>> runs) {
  private static final int MOST_PARENTS = 3;

  /**
   * Tasks that sleep for a log-normal time, the same in every run.
   *
   * @param slow partitions with a time of their own, in milliseconds
   * @param shuffleBytes written by each task
   */
  public record Stage(
      int tasks,
      long medianMs,
      double sigma,
      long seed,
      @Nullable Map<Integer, Long> slow,
      @Nullable List<String> parents,
      int shuffleBytes,
      boolean cache,
      @Nullable String readsCache)
      implements Serializable {
    long millis(int partition) {
      double gaussian = new SplittableRandom(seed * 1_000_003L + partition).nextGaussian();
      long drawn = Math.round((double) medianMs * Math.exp(sigma * gaussian));
      return slow == null ? drawn : slow.getOrDefault(partition, drawn);
    }

    List<String> parentNames() {
      return parents == null ? List.of() : parents;
    }
  }

  /** A job, which is its last stage's name or a SELECT; or else a pause of the driver thread. */
  public record Step(@Nullable String job, long pauseMs) {
    boolean isQuery() {
      return job != null && job.startsWith("SELECT");
    }
  }

  boolean isEmulated() {
    return "emulated".equals(executors);
  }

  Stage stage(String stageName) {
    return Objects.requireNonNull(stages.get(stageName), stageName);
  }

  /** What is wrong with the plan, found before minutes are spent on it. */
  List<String> faults(Collection<String> chosenRuns) {
    if (Stream.of(name, executors, phases, runs, stages).anyMatch(Objects::isNull)) {
      return List.of("a plan needs name, executors, stages, phases and runs");
    }
    List<String> faults = new ArrayList<>();
    if (!isEmulated() && !executors.equals("real")) {
      faults.add("executors must be emulated or real");
    }
    Stream.concat(Stream.of(name), runs.keySet().stream())
        .filter(word -> !word.matches("\\w[\\w.-]*"))
        .forEach(word -> faults.add(word + " names a file; use letters, digits and hyphens"));
    chosenRuns.stream()
        .filter(run -> !runs.containsKey(run))
        .forEach(run -> faults.add("there is no run " + run + "; the runs are " + runs.keySet()));
    List<String> named = new ArrayList<>();
    stages.forEach(
        (stageName, stage) -> {
          named.addAll(stage.parentNames());
          Optional.ofNullable(stage.readsCache()).ifPresent(named::add);
          if (stage.parentNames().size() > MOST_PARENTS) {
            faults.add(stageName + " has more than " + MOST_PARENTS + " parents");
          }
        });
    for (Step step : phases.stream().flatMap(List::stream).flatMap(List::stream).toList()) {
      if (step.isQuery() && isEmulated()) {
        faults.add("a query needs real executors");
      } else if (!step.isQuery() && step.job() != null) {
        named.add(step.job());
      }
    }
    named.stream()
        .filter(stage -> !stages.containsKey(stage))
        .forEach(stage -> faults.add("there is no stage " + stage));
    return faults;
  }
}
