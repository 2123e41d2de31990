package allocsim.recorder;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.Utils;

/** Runs a plan on Spark once for each set of settings: {@code PLAN.json OUT_DIR [RUN...]}. */
public final class Recorder {
  static final String EMULATED_MASTER = "emulated";
  private static final int BAD_INPUT = 2;

  private Recorder() {}

  /** Always exits, since Spark leaves threads behind. */
  public static void main(String[] args) {
    int status = 1;
    try {
      status = record(Path.of(args[0]), Path.of(args[1]), List.of(args).subList(2, args.length));
    } catch (IOException | InterruptedException | ExecutionException | RuntimeException e) {
      System.err.println("The recording failed: " + e);
    } finally {
      System.exit(status);
    }
  }

  private static int record(Path planFile, Path outDir, List<String> chosen)
      throws IOException, InterruptedException, ExecutionException {
    Plan plan;
    try {
      plan = new ObjectMapper().readValue(planFile.toFile(), Plan.class);
    } catch (IOException e) {
      System.err.println(planFile + ": " + e.getMessage());
      return BAD_INPUT;
    }
    List<String> faults = new ArrayList<>(plan.faults(chosen));
    if (plan.isEmulated() && Recorder.class.getResource("EmulatedCluster.class") == null) {
      faults.add("emulated executors need Spark 3.5");
    }
    faults.forEach(fault -> System.err.println(planFile + ": " + fault));
    if (!faults.isEmpty()) {
      return BAD_INPUT;
    }
    List<String> names = chosen.isEmpty() ? List.copyOf(plan.runs().keySet()) : chosen;
    if (!plan.isEmulated() && names.size() > 1) {
      return recordApart(planFile, outDir, names);
    }
    RecordingFolder folder = new RecordingFolder(outDir, planFile, plan);
    if (plan.isEmulated()) {
      warmUp(plan);
    }
    for (Map.Entry<String, Map<String, String>> entry : plan.runs().entrySet()) {
      if (names.contains(entry.getKey())) {
        Run run = Run.begin(plan);
        System.out.println(
            folder.store(entry.getKey(), execute(run, entry.getValue()), run.targets()));
      }
    }
    return 0;
  }

  /** A real application's driver starts cold, so each run gets a JVM of its own. */
  private static int recordApart(Path planFile, Path outDir, List<String> names)
      throws IOException, InterruptedException {
    for (String name : names) {
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
      command.addAll(List.of("-cp", System.getProperty("java.class.path")));
      command.addAll(
          List.of(Recorder.class.getName(), planFile.toString(), outDir.toString(), name));
      int status = new ProcessBuilder(command).inheritIO().start().waitFor();
      if (status != 0) {
        return status;
      }
    }
    return 0;
  }

  /** Loads and compiles the driver's classes, so that the first recorded run is like the others. */
  private static void warmUp(Plan plan)
      throws IOException, InterruptedException, ExecutionException {
    Map<String, Plan.Stage> stages =
        Map.of(
            "map", new Plan.Stage(300, 5, 0, 0, null, null, 100, false, null),
            "reduce", new Plan.Stage(300, 5, 0, 0, null, List.of("map"), 100, false, null));
    List<List<List<Plan.Step>>> phases = List.of(List.of(List.of(new Plan.Step("reduce", 0))));
    Plan quick = new Plan("warm-up", plan.executors(), 0, 0, stages, phases, Map.of());
    execute(Run.begin(quick), Map.of("spark.executor.instances", "4", "spark.executor.cores", "4"));
  }

  /** Returns the event log, in a directory that Spark removes at exit. */
  private static Path execute(Run run, Map<String, String> settings)
      throws IOException, InterruptedException, ExecutionException {
    Path scratch = Utils.createTempDir(System.getProperty("java.io.tmpdir"), "recorder").toPath();
    SparkConf conf =
        new SparkConf().setAppName(run.plan().name()).set("spark.network.timeout", "3600s");
    settings.forEach(conf::set);
    conf.setMaster(run.plan().isEmulated() ? EMULATED_MASTER : localCluster(conf))
        .set("spark.driver.host", "localhost")
        .set("spark.driver.bindAddress", "127.0.0.1")
        .set("spark.ui.enabled", "false")
        .set("spark.sql.warehouse.dir", scratch.resolve("warehouse").toString())
        .set("spark.eventLog.enabled", "true")
        .set("spark.eventLog.dir", scratch.toString())
        .set("spark.eventLog.compress", "false")
        .set("spark.eventLog.rolling.enabled", "false");
    try (JavaSparkContext spark = new JavaSparkContext(conf)) {
      new Application(spark, run).runPhases();
      return scratch.resolve(spark.sc().applicationId());
    }
  }

  /** A worker for each executor that the run may have. */
  private static String localCluster(SparkConf conf) {
    boolean dynamic = conf.getBoolean("spark.dynamicAllocation.enabled", false);
    String workers =
        conf.get(dynamic ? "spark.dynamicAllocation.maxExecutors" : "spark.executor.instances");
    return "local-cluster["
        + workers
        + ","
        + conf.get("spark.executor.cores")
        + ","
        + conf.getSizeAsMb("spark.executor.memory", "1g")
        + "]";
  }
}
