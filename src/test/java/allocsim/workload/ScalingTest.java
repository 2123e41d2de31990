package allocsim.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScalingTest {
  private static final Workload WORKLOAD =
      new Workload(
          List.of(new Job("job", Arrival.at(5000), List.of(1, 2), Job.DEFAULT_POOL, List.of())),
          List.of(
              Stage.builder("scan", 3, new TaskTimes.Listed(3000, 2000, 1000))
                  .readsInput(true)
                  .output(ShuffleOutput.listed(30, 20, 10))
                  .taskMemoryBytes(100)
                  .build(),
              Stage.builder("join", 2, new TaskTimes.Fixed(4000))
                  .parents(List.of(0))
                  .output(ShuffleOutput.even(100, 2))
                  .taskMemoryBytes(100)
                  .build(),
              Stage.builder("reread", 3, new TaskTimes.Stretched(new TaskTimes.Fixed(500), 1, 4))
                  .readsCache(List.of(0))
                  .build()),
          List.of(
              new CachedRdd("input", 0, 100, true, true),
              new CachedRdd("joined", 1, 100, true, true)),
          List.of(ResourceProfile.DEFAULT),
          List.of(),
          7000);

  private static double[] times(Stage stage) {
    return IntStream.range(0, stage.tasks())
        .mapToDouble(task -> stage.times().millis(task, 0.5))
        .toArray();
  }

  @Test
  void twiceTheDataIsTwiceTheScanTasksAndJoinTasksTwiceAsLong() {
    Workload doubled = Scaling.scale(WORKLOAD, 2);
    assertThat(times(doubled.stages().get(0))).containsExactly(3000, 3000, 2000, 2000, 1000, 1000);
    assertThat(times(doubled.stages().get(1))).containsExactly(8000, 8000);
    assertThat(times(doubled.stages().get(2))).containsExactly(2000, 2000, 500, 500, 500, 500);
    assertThat(doubled.stages())
        .extracting(Stage::output)
        .containsExactly(
            ShuffleOutput.listed(30, 30, 20, 20, 10, 10), ShuffleOutput.even(200, 2), null);
    assertThat(doubled.stages()).extracting(Stage::taskMemoryBytes).containsExactly(100L, 200L, 0L);
    assertThat(doubled.cachedRdds()).extracting(CachedRdd::blockBytes).containsExactly(100L, 200L);
    assertThat(doubled.jobs()).isEqualTo(WORKLOAD.jobs());
    assertThat(doubled.tailMs()).isEqualTo(7000);
  }

  @Test
  void everyStagesWorkFollowsAnyFactor() {
    for (double factor : new double[] {0.01, 0.5, 1, 1.1, 2.5, 37}) {
      Workload scaled = Scaling.scale(WORKLOAD, factor);
      assertThat(scaled.tasks()).isEqualTo(Scaling.tasks(WORKLOAD, factor));
      for (int stage = 0; stage < 3; stage++) {
        assertThat(DoubleStream.of(times(scaled.stages().get(stage))).sum())
            .isCloseTo(
                factor * DoubleStream.of(times(WORKLOAD.stages().get(stage))).sum(), within(1e-6));
      }
    }
  }
}
