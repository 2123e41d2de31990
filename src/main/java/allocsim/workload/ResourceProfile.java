package allocsim.workload;

/** What a stage asks of its executors. A zero leaves that resource to the settings. */
public record ResourceProfile(
    String name,
    int executorCores,
    int taskCpus,
    long memoryMib,
    long overheadMib,
    int executorGpus,
    double taskGpus) {
  public static final ResourceProfile DEFAULT = new ResourceProfile("default", 0, 0, 0, 0, 0, 0);
}
