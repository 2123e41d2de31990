package allocsim.input.settings;

/** Cloud Data Fusion's runtime arguments, which name Spark's settings in their own way. */
final class DataFusion {
  private static final String SPARK_PREFIX = "system.spark.";
  private static final String PROFILE_PREFIX = "system.profile.properties.";

  private DataFusion() {}

  /** Whether this is such an argument. If so, it has been put under our key for it. */
  static boolean argument(String name, String value, Found found) {
    switch (name) {
      case "task.executor.system.resources.memory" ->
          found.put("spark.executor.memory", mebibytes(value));
      case "task.driver.system.resources.memory" ->
          found.put("spark.driver.memory", mebibytes(value));
      case "task.executor.system.resources.cores" -> found.put("spark.executor.cores", value);
      case "task.driver.system.resources.cores" -> found.put("spark.driver.cores", value);
      case PROFILE_PREFIX + "workerNumNodes" -> found.put("sim.nodes", value);
      case PROFILE_PREFIX + "workerCPUs" -> found.put("sim.nodeCores", value);
      case PROFILE_PREFIX + "workerMemoryMB" -> found.put("sim.nodeMemory", mebibytes(value));
      default -> {
        if (!name.startsWith(SPARK_PREFIX)) {
          return false;
        }
        found.put(name.substring(SPARK_PREFIX.length()), value);
      }
    }
    found.platform("data-fusion");
    return true;
  }

  private static String mebibytes(String value) {
    return value.matches("\\d+") ? value + "m" : value;
  }
}
