package allocsim.recorder;

import java.util.Arrays;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskState;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.rpc.RpcEndpoint;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.scheduler.DirectTaskResult;
import org.apache.spark.scheduler.MapStatus$;
import org.apache.spark.scheduler.ShuffleMapStage;
import org.apache.spark.scheduler.Stage;
import org.apache.spark.scheduler.Task;
import org.apache.spark.scheduler.TaskDescription;
import org.apache.spark.scheduler.cluster.CoarseGrainedClusterMessages.LaunchTask;
import org.apache.spark.scheduler.cluster.CoarseGrainedClusterMessages.StatusUpdate;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.util.SerializableBuffer;
import scala.Option;
import scala.PartialFunction;
import scala.collection.immutable.Map$;
import scala.reflect.ClassTag;
import scala.runtime.AbstractPartialFunction;
import scala.runtime.BoxedUnit;

/** Answers each task after its planned time, with the metrics that a real executor would send. */
record EmulatedExecutor(String id, SparkContext spark, RpcEndpointRef driver, Run run)
    implements RpcEndpoint {
  /** Spark wants a port for every block manager. Nothing connects to it. */
  private static final int BLOCK_PORT = 7337;

  static <T> ClassTag<T> tag() {
    return ClassTag.apply(Object.class);
  }

  String host() {
    return "host-" + id;
  }

  @Override
  public RpcEnv rpcEnv() {
    return spark.env().rpcEnv();
  }

  @Override
  public PartialFunction<Object, BoxedUnit> receive() {
    return new AbstractPartialFunction<>() {
      @Override
      public boolean isDefinedAt(Object message) {
        return true;
      }

      @Override
      public BoxedUnit apply(Object message) {
        if (message instanceof LaunchTask launch) {
          start(TaskDescription.decode(launch.data().value()));
        }
        return BoxedUnit.UNIT;
      }
    };
  }

  private void start(TaskDescription description) {
    SerializerInstance serializer = spark.env().closureSerializer().newInstance();
    Task<?> task = serializer.deserialize(description.serializedTask(), tag());
    Stage stage = spark.dagScheduler().stageIdToStage().apply(task.stageId());
    Plan.Stage planned = run.stageOf(stage.rdd().id());
    long millis = planned.millis(task.partitionId());
    TaskMetrics metrics = task.metrics();
    metrics.setExecutorRunTime(millis);
    long parentBytes =
        planned.parentNames().stream()
            .map(run.plan()::stage)
            .mapToLong(parent -> (long) parent.tasks() * parent.shuffleBytes())
            .sum();
    metrics.shuffleReadMetrics().incRemoteBytesRead(parentBytes / planned.tasks());
    Object value = 0L;
    if (stage instanceof ShuffleMapStage map) {
      long[] blocks = new long[map.shuffleDep().partitioner().numPartitions()];
      Arrays.fill(blocks, Math.max(1, planned.shuffleBytes() / blocks.length));
      metrics.shuffleWriteMetrics().incBytesWritten(planned.shuffleBytes());
      value =
          MapStatus$.MODULE$.apply(
              BlockManagerId.apply(id, host(), BLOCK_PORT, Option.empty()),
              blocks,
              description.taskId());
    }
    DirectTaskResult<Object> result =
        new DirectTaskResult<>(
            serializer.serialize(value, tag()), metrics.accumulators(), new long[0]);
    StatusUpdate finished =
        new StatusUpdate(
            id,
            description.taskId(),
            TaskState.FINISHED(),
            new SerializableBuffer(serializer.serialize(result, tag())),
            description.cpus(),
            Map$.MODULE$.empty());
    EmulatedBackend.after(millis, () -> driver.send(finished));
  }
}
