package allocsim;

import static allocsim.Fixtures.INSTANCES;
import static allocsim.Fixtures.NIGHTLY;
import static allocsim.Fixtures.POOL_INPUT;
import static allocsim.Fixtures.applying;
import static allocsim.Fixtures.codes;
import static allocsim.Fixtures.only;
import static allocsim.Fixtures.pools;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import allocsim.result.BadInputException;
import allocsim.result.Check;
import allocsim.result.Floors;
import allocsim.result.PolicyResult;
import allocsim.result.Result;
import allocsim.result.Sensitivity;
import allocsim.result.SensitivityTrial;
import allocsim.result.Status;
import allocsim.result.Warning;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CompareTest {
  @Test
  void aSweepGivesEachRowItsChangeAgainstTheFirst() {
    Result result = POOL_INPUT.compare(pools("1..4,8"));

    assertThat(result.results())
        .extracting(row -> row.figures().durationSeconds())
        .containsExactly(90.0, 50.0, 40.0, 30.0, 20.0);
    assertThat(result.results())
        .extracting(row -> Math.round(row.figures().cost().total()))
        .containsExactly(180L, 150L, 160L, 150L, 180L);
    assertThat(result.results())
        .extracting(PolicyResult::pareto)
        .containsExactly(false, false, false, true, true);
    assertThat(result.winner().policy()).isEqualTo("spark.executor.instances=4");
    assertThat(result.winner().change().costPercent()).isCloseTo(-100 / 6.0, within(1e-6));
    assertThat(result.results().get(0).today()).isTrue();
  }

  @Test
  void rangesTakeStepsUnitsAndFractionsAndRepeatsCross() {
    Result result =
        POOL_INPUT.compare(
            new Options()
                .vary("executorIdleTimeout", " 30s..60s:30s, 30s")
                .vary("executorAllocationRatio", "0.1..0.3:0.1"));

    assertThat(result.results())
        .extracting(row -> String.join(" ", row.varied().values()))
        .containsExactly("30s 0.1", "30s 0.2", "30s 0.3", "60s 0.1", "60s 0.2", "60s 0.3");
    assertThat(codes(result)).contains("rows-equal");
  }

  @Test
  void aKeyWithoutEffectIsNamedThoughOthersHaveOne() {
    Result result = POOL_INPUT.compare(pools("2,4").vary("spark.task.maxFailures", "2,3"));

    assertThat(result.warnings())
        .singleElement()
        .extracting(Warning::message)
        .asString()
        .contains("only in spark.task.maxFailures");
  }

  @Test
  void aValueAtItsLimitPasses() {
    Result result =
        POOL_INPUT.compare(
            pools("3,2,1")
                .deadline(Duration.ofSeconds(50))
                .budget(150)
                .maxSlowdownPercent(25)
                .jobLatency(95, Duration.ofSeconds(40)));

    assertThat(result.results().get(1).checks())
        .extracting(Check::value)
        .containsExactly(50.0, 150.0, 25.0, 40.0);
    assertThat(result.results())
        .extracting(PolicyResult::feasible)
        .containsExactly(false, true, false);
  }

  @Test
  void aGoalIsJudgedAtThePercentileAndNotOnTheMean() {
    Allocsim nightly = Allocsim.load(NIGHTLY);
    Options options = new Options().runs(20).advice(false);
    PolicyResult row = nightly.run(options).results().get(0);
    double p95 = row.spread().durationSeconds().p95();
    options.deadline(Duration.ofMillis((long) (500 * (row.figures().durationSeconds() + p95))));

    Result missed = nightly.run(options);
    assertThat(missed.passed()).isFalse();
    assertThat(missed.nearestMiss().checks().get(0).value()).isEqualTo(p95);
    assertThat(nightly.run(options.percentile(25)).passed()).isTrue();
  }

  @Test
  void anOverrideIsMeasuredAgainstThePolicyAsWritten() {
    Result result = POOL_INPUT.run(new Options().conf(INSTANCES, "2").maxSlowdownPercent(24));

    assertThat(result.baseline().figures().durationSeconds()).isEqualTo(40);
    assertThat(result.nearestMiss().checks().get(0).value()).isEqualTo(25);
  }

  @Test
  void anInvalidRowStandsBesideTheOthersButAloneIsBadInput() {
    Options options = new Options().conf("enabled", "true").conf("minExecutors", "4");
    assertThat(POOL_INPUT.compare(options.vary("maxExecutors", "3,4")).results())
        .extracting(PolicyResult::status)
        .containsExactly(Status.INVALID, Status.COMPLETED);
    assertThatThrownBy(
            () ->
                POOL_INPUT.run(
                    applying(Map.of("enabled", "true", "minExecutors", "4", "maxExecutors", "3"))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("minExecutors");
  }

  @Test
  void failedRunsAreCountedAndFailTheRowAtThePercentile() {
    Options options =
        applying(Map.of("sim.taskFailureRate", "0.05", "spark.task.maxFailures", "1")).runs(200);
    PolicyResult row = POOL_INPUT.run(options).results().get(0);

    // 1 - 0.95^8 = 0.34
    assertThat(row.failedShare()).isCloseTo(0.34, within(0.1));
    assertThat(row.status()).isEqualTo(Status.FAILED);
    assertThat(row.figures().durationSeconds()).isEqualTo(40);
    assertThat(POOL_INPUT.run(options.percentile(50)).passed()).isTrue();
  }

  @Test
  void aLargeSweepKeepsTheTimelinesOfItsNotableRowsOnly() {
    Result result = POOL_INPUT.compare(pools("1..200"));

    assertThat(result.results())
        .hasSize(200)
        .filteredOn(row -> !row.timeline().isEmpty())
        .extracting(row -> row.varied().get(INSTANCES))
        .containsExactly("1", "4", "8");
  }

  @Test
  void workPastALimitIsRefused() {
    assertThatThrownBy(() -> POOL_INPUT.compare(pools("1..2000").runs(1000)))
        .hasMessageContaining("2000000 simulations");
    assertThatThrownBy(() -> POOL_INPUT.run(new Options().scale(2).conf("sim.limit.tasks", "15")))
        .hasMessageContaining("16 tasks");
    assertThatThrownBy(() -> Allocsim.load(NIGHTLY).run(new Options().budget(5)))
        .hasMessageContaining("sim.price.coreHour");
  }

  @Test
  void twiceTheDataIsTwiceTheInputTasks() {
    Result result = POOL_INPUT.run(new Options().scale(2));

    assertThat(only(result).durationSeconds()).isEqualTo(6 * 10 + 10);
    assertThat(result.scale().rule()).contains("2 times the tasks");
  }

  @Test
  void theFloorsAreTheCriticalPathAndTheBusyTime() {
    Floors floors = POOL_INPUT.run(new Options()).floors();

    assertThat(floors.criticalPathSeconds()).isEqualTo(20);
    assertThat(floors.cost().total()).isCloseTo(80 + 20, within(1e-9));
  }

  @Test
  void aSlowStartUnseatsQuickReleaseBetweenCloseBursts() {
    Sensitivity sensitivity = sensitivityOf("flips");

    assertThat(sensitivity.winner()).isEqualTo("release");
    assertThat(sensitivity.trials())
        .filteredOn(SensitivityTrial::winnerChanged)
        .extracting(trial -> trial.key() + "=" + trial.value() + " " + trial.winner())
        .containsExactly("sim.executorStartup=30s keep");
  }

  @Test
  void nothingUnseatsReleaseBetweenDistantBursts() {
    Sensitivity sensitivity = sensitivityOf("holds");

    assertThat(sensitivity.stable()).isTrue();
    assertThat(sensitivity.trials())
        .hasSizeGreaterThan(1)
        .extracting(SensitivityTrial::winner)
        .containsOnly("release");
  }

  private static Sensitivity sensitivityOf(String name) {
    return Allocsim.load(Path.of("scenarios/sensitivity-" + name + ".json"))
        .compare(new Options().sensitivity(true))
        .sensitivity();
  }
}
