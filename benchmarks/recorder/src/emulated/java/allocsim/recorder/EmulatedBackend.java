package allocsim.recorder;

import java.util.HashSet;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkContext;
import org.apache.spark.resource.ResourceProfile;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.scheduler.ExecutorKilled$;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedClusterMessages.LaunchedExecutor;
import org.apache.spark.scheduler.cluster.CoarseGrainedClusterMessages.RegisterExecutor;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;
import scala.collection.JavaConverters;
import scala.collection.Seq;
import scala.collection.immutable.Map$;
import scala.concurrent.Future;

/** Starts executors after a delay. A lowered target cancels the newest of those still starting. */
final class EmulatedBackend extends CoarseGrainedSchedulerBackend {
  private static final ScheduledExecutorService TIMER =
      Executors.newSingleThreadScheduledExecutor();
  private static final long STOP_MS = 200;

  private final SparkContext spark;
  private final Run run;

  // Only the timer's thread touches these.
  private final NavigableSet<Integer> starting = new TreeSet<>();
  private final Set<String> live = new HashSet<>();
  private final Random jitter = new Random();
  private int nextId = 1;

  EmulatedBackend(TaskSchedulerImpl scheduler, SparkContext spark, Run run) {
    super(scheduler, spark.env().rpcEnv());
    this.spark = spark;
    this.run = run;
  }

  /** Nothing waits for the action, so it reports its own failure. */
  @SuppressWarnings("FutureReturnValueIgnored")
  static void after(long millis, Runnable action) {
    TIMER.schedule(
        () -> {
          try {
            action.run();
          } catch (RuntimeException e) {
            System.err.println("An emulated executor failed: " + e);
          }
        },
        millis,
        TimeUnit.MILLISECONDS);
  }

  @Override
  public void start() {
    super.start();
    if (!spark.getConf().getBoolean("spark.dynamicAllocation.enabled", false)) {
      resize(spark.getConf().getInt("spark.executor.instances", 2));
    }
  }

  @Override
  public void stop() {
    after(0, starting::clear);
    super.stop();
  }

  @Override
  public Future<Object> doRequestTotalExecutors(
      scala.collection.immutable.Map<ResourceProfile, Object> totals) {
    resize((Integer) totals.values().head());
    return Future.successful(true);
  }

  @Override
  public Future<Object> doKillExecutors(Seq<String> ids) {
    for (String id : JavaConverters.seqAsJavaList(ids)) {
      after(0, () -> live.remove(id));
      after(STOP_MS, () -> removeExecutor(id, ExecutorKilled$.MODULE$));
    }
    return Future.successful(true);
  }

  private void resize(int target) {
    run.requested(target);
    after(
        0,
        () -> {
          while (!starting.isEmpty() && live.size() + starting.size() > target) {
            starting.pollLast();
          }
          while (live.size() + starting.size() < target) {
            int number = nextId++;
            starting.add(number);
            after(
                run.plan().startupMs() + jitter.nextLong(run.plan().startupJitterMs() + 1),
                () -> register(number));
          }
        });
  }

  private void register(int number) {
    if (!starting.remove(number)) {
      return;
    }
    String id = Integer.toString(number);
    live.add(id);
    EmulatedExecutor executor = new EmulatedExecutor(id, spark, driverEndpoint(), run);
    RpcEndpointRef endpoint = rpcEnv().setupEndpoint("executor-" + id, executor);
    int cores = spark.getConf().getInt("spark.executor.cores", 1);
    driverEndpoint()
        .askSync(
            new RegisterExecutor(
                id,
                endpoint,
                executor.host(),
                cores,
                Map$.MODULE$.empty(),
                Map$.MODULE$.empty(),
                Map$.MODULE$.empty(),
                0),
            EmulatedExecutor.tag());
    driverEndpoint().send(new LaunchedExecutor(id));
  }
}
