package allocsim.workload;

/** A workload whose task counts may still depend on settings. */
@FunctionalInterface
public interface WorkloadTemplate {
  /** Safe to call from any thread. Equal arguments give the same workload. */
  Workload withParallelism(int shufflePartitions, int defaultParallelism);
}
