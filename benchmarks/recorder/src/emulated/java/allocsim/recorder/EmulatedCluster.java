package allocsim.recorder;

import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;

/**
 * A cluster manager for Spark 3.5 whose executors are timers inside the driver. All that decides
 * (DAG scheduler, task scheduler, allocation manager, executor monitor) is Spark's own, on the wall
 * clock.
 */
public final class EmulatedCluster implements ExternalClusterManager {
  @Override
  public boolean canCreate(String master) {
    return master.equals(Recorder.EMULATED_MASTER);
  }

  @Override
  public TaskScheduler createTaskScheduler(SparkContext spark, String master) {
    return new TaskSchedulerImpl(spark);
  }

  @Override
  public SchedulerBackend createSchedulerBackend(
      SparkContext spark, String master, TaskScheduler scheduler) {
    return new EmulatedBackend((TaskSchedulerImpl) scheduler, spark, Run.current());
  }

  @Override
  public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
    ((TaskSchedulerImpl) scheduler).initialize(backend);
  }
}
