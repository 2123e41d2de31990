package allocsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import allocsim.Allocsim;
import allocsim.Options;
import allocsim.Output;
import allocsim.input.scenario.Templates;
import allocsim.result.PolicyResult;
import allocsim.result.Result;
import allocsim.result.Status;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small inputs whose results are worked out from Spark's and the vendors' rules, not recorded. */
class WorkedCasesTest {
  private static final Path CASES = Path.of("src/test/resources/cases");
  private static final Path SETTINGS = Path.of("src/test/resources/settings");
  private static final ObjectMapper JSON = new ObjectMapper();

  @TestFactory
  Stream<DynamicTest> eachScenarioGivesItsExpectedFigures() throws IOException {
    return StreamSupport.stream(
            JSON.readTree(CASES.resolve("expected.json").toFile()).spliterator(), false)
        .map(expected -> dynamicTest(expected.get("file").asText(), () -> check(expected)));
  }

  private static void check(JsonNode expected) throws IOException {
    Result result =
        Allocsim.load(CASES.resolve(expected.get("file").asText())).compare(new Options());
    Map<String, JsonNode> rows = new HashMap<>();
    JSON.readTree(Output.json(result))
        .get("results")
        .forEach(row -> rows.put(row.get("policy").asText(), row));
    for (JsonNode check : expected.get("checks")) {
      assertThat(rows.get(check.get("policy").asText()).get(check.get("field").asText()).asDouble())
          .as("%s: %s", expected.get("file").asText(), check)
          .isBetween(check.get("min").asDouble(), check.get("max").asDouble());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "spark-defaults.conf, spark, 40",
    "spark-defaults-notepad.conf, spark, 40",
    "spark-submit.txt, yarn, 40",
    "gcloud.txt, dataproc-serverless, 40",
    "dataproc-batch.json, dataproc-serverless, 40",
    "ibm-payload.json, ibm-analytics-engine, 30",
    "ibm-payload-conf-outside.json, ibm-analytics-engine, 30",
    "beeline.conf, lindorm, 40",
    "jdbc-url.txt, lindorm, 40",
    "emr-start-job-run.json, emr-serverless, 40",
    "emr-classifications.json, spark, 40",
    "databricks-job.json, databricks, 40",
    "glue-job.json, glue, 19"
  })
  void eachFormOfSettingsTakesEffectAndKeepsItsSecrets(String file, String platform, double peak) {
    Options options = new Options().settings(SETTINGS.resolve(file));
    Result result =
        Allocsim.load(SETTINGS.resolve("workload.json"))
            .run(platform.equals("lindorm") ? options.platform(platform) : options);
    assertThat(result.results().get(0).platform()).isEqualTo(platform);
    assertThat(result.results().get(0).figures().peakExecutors()).isEqualTo(peak);
    assertThat(Output.json(result) + Output.text(result) + result.warnings())
        .doesNotContain("canary");
  }

  @Test
  void oneBundledWinnerRestsOnAnAssumptionAndAnotherDoesNot() {
    Options options = new Options().sensitivity(true);
    assertThat(
            Allocsim.load(Path.of("scenarios/dynamic-timeout.json"))
                .compare(options)
                .sensitivity()
                .stable())
        .isFalse();
    assertThat(
            Allocsim.load(Path.of("scenarios/nightly-etl.json"))
                .compare(options)
                .sensitivity()
                .stable())
        .isTrue();
  }

  @Test
  void everyPolicyOfEveryStarterCompletes(@TempDir Path directory) throws IOException {
    for (String name : Templates.names()) {
      Result result =
          Allocsim.load(Files.writeString(directory.resolve("s.json"), Templates.text(name)))
              .compare(new Options());
      assertThat(result.results())
          .as(name)
          .extracting(PolicyResult::status)
          .containsOnly(Status.COMPLETED);
    }
  }
}
