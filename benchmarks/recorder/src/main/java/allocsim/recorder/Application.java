package allocsim.recorder;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;
import scala.Tuple2;

/** The driver program of a plan. */
final class Application {
  /** Threads start this far apart, so that their jobs have the same order in every run. */
  private static final long THREAD_GAP_MS = 300;

  private static final int KEYS_A_TASK = 64;

  private final JavaSparkContext spark;
  private final Run run;
  private final Map<String, JavaPairRDD<Integer, byte[]>> rdds = new HashMap<>();
  private final Map<String, JavaPairRDD<Integer, ?>> shuffles = new HashMap<>();

  Application(JavaSparkContext spark, Run run) {
    this.spark = spark;
    this.run = run;
  }

  void runPhases() throws InterruptedException, ExecutionException {
    for (List<List<Plan.Step>> phase : run.plan().phases()) {
      List<FutureTask<Void>> threads = new ArrayList<>();
      for (List<Plan.Step> steps : phase) {
        String pool = "pool" + threads.size();
        FutureTask<Void> thread = new FutureTask<>(() -> runSteps(steps, pool), null);
        threads.add(thread);
        new Thread(thread).start();
        sleep(phase.size() > 1 ? THREAD_GAP_MS : 0);
      }
      for (FutureTask<Void> thread : threads) {
        thread.get();
      }
    }
  }

  private void runSteps(List<Plan.Step> steps, String pool) {
    if (spark.getConf().get("spark.scheduler.mode", "FIFO").equalsIgnoreCase("FAIR")) {
      spark.setLocalProperty("spark.scheduler.pool", pool);
    }
    for (Plan.Step step : steps) {
      String job = step.job();
      if (job == null) {
        sleep(step.pauseMs());
      } else if (step.isQuery()) {
        query(job);
      } else {
        rdd(job).count();
      }
    }
  }

  /** A query may call {@code slow(value, ms)}, which returns the value after a sleep. */
  private static void query(String sql) {
    SparkSession session = SparkSession.builder().getOrCreate();
    UDF2<Long, Integer, Long> slow =
        (value, ms) -> {
          sleep(ms);
          return value;
        };
    session.udf().register("slow", slow, DataTypes.LongType);
    session.sql(sql).collectAsList();
  }

  private synchronized JavaPairRDD<Integer, byte[]> rdd(String name) {
    JavaPairRDD<Integer, byte[]> rdd = rdds.get(name);
    if (rdd == null) {
      Plan.Stage stage = run.plan().stage(name);
      rdd = work(input(stage), stage).setName(name);
      run.planned(rdd.id(), stage);
      rdds.put(name, stage.cache() ? rdd.cache() : rdd);
    }
    return rdd;
  }

  /** Stages with the same parents and task count read the same shuffle. */
  private JavaPairRDD<Integer, ?> input(Plan.Stage stage) {
    String cached = stage.readsCache();
    if (cached != null) {
      return rdd(cached);
    } else if (stage.parentNames().isEmpty()) {
      return spark.parallelize(List.of(0), stage.tasks()).mapToPair(i -> new Tuple2<>(i, i));
    }
    String key = stage.parentNames() + "/" + stage.tasks();
    JavaPairRDD<Integer, ?> shuffle = shuffles.get(key);
    if (shuffle == null) {
      shuffle = shuffle(stage.parentNames(), new HashPartitioner(stage.tasks()));
      shuffles.put(key, shuffle);
    }
    return shuffle;
  }

  private JavaPairRDD<Integer, ?> shuffle(List<String> parents, HashPartitioner by) {
    return switch (parents.size()) {
      case 1 -> rdd(parents.get(0)).partitionBy(by);
      case 2 -> rdd(parents.get(0)).cogroup(rdd(parents.get(1)), by);
      default -> rdd(parents.get(0)).cogroup(rdd(parents.get(1)), rdd(parents.get(2)), by);
    };
  }

  /** Each task drains its input, sleeps for its time, and emits bytes that do not compress. */
  private static <V> JavaPairRDD<Integer, byte[]> work(
      JavaPairRDD<Integer, V> input, Plan.Stage stage) {
    return JavaPairRDD.fromJavaRDD(
        input.mapPartitionsWithIndex(
            (partition, rows) -> {
              rows.forEachRemaining(row -> {});
              sleep(stage.millis(partition));
              Random random = new Random(partition);
              List<Tuple2<Integer, byte[]>> output = new ArrayList<>();
              for (int key = 0; key < KEYS_A_TASK; key++) {
                byte[] bytes = new byte[stage.shuffleBytes() / KEYS_A_TASK];
                random.nextBytes(bytes);
                output.add(new Tuple2<>(partition * KEYS_A_TASK + key, bytes));
              }
              return output.iterator();
            },
            false));
  }

  private static void sleep(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
