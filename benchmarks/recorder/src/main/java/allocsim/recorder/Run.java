package allocsim.recorder;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * What the application and the emulated cluster share. Spark makes the latter, so it is found here.
 */
final class Run {
  private static volatile @Nullable Run current;

  private final Plan plan;
  private final Map<Integer, Plan.Stage> stageOfRdd = new ConcurrentHashMap<>();
  private final Collection<Sample> targets = new ConcurrentLinkedQueue<>();

  /** A count of executors at a wall-clock time. */
  record Sample(long epochMs, int executors) {}

  private Run(Plan plan) {
    this.plan = plan;
  }

  static Run begin(Plan plan) {
    Run run = new Run(plan);
    current = run;
    return run;
  }

  static Run current() {
    return Objects.requireNonNull(current);
  }

  Plan plan() {
    return plan;
  }

  void planned(int rddId, Plan.Stage stage) {
    stageOfRdd.put(rddId, stage);
  }

  Plan.Stage stageOf(int rddId) {
    return Objects.requireNonNull(stageOfRdd.get(rddId));
  }

  void requested(int executors) {
    targets.add(new Sample(System.currentTimeMillis(), executors));
  }

  /** What Spark asked the emulated cluster for, which no event log holds. */
  List<Sample> targets() {
    return List.copyOf(targets);
  }
}
