package allocsim.input.log;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The bulky parts of events, laid out field for field as Spark 3.5 writes them. */
final class SparkJson {
  static final long START_EPOCH_MS = 1_700_000_000_000L;

  private static final String EXECUTOR_METRICS =
      zeros(
          "JVMHeapMemory,JVMOffHeapMemory,OnHeapExecutionMemory,OffHeapExecutionMemory,"
              + "OnHeapStorageMemory,OffHeapStorageMemory,OnHeapUnifiedMemory,OffHeapUnifiedMemory,"
              + "DirectPoolMemory,MappedPoolMemory,ProcessTreeJVMVMemory,ProcessTreeJVMRSSMemory,"
              + "ProcessTreePythonVMemory,ProcessTreePythonRSSMemory,ProcessTreeOtherVMemory,"
              + "ProcessTreeOtherRSSMemory,MinorGCCount,MinorGCTime,MajorGCCount,MajorGCTime,"
              + "TotalGCTime");
  private static final String PUSH_METRICS =
      zeros(
          "Corrupt Merged Block Chunks,Merged Fetch Fallback Count,Merged Remote Blocks Fetched,"
              + "Merged Local Blocks Fetched,Merged Remote Chunks Fetched,"
              + "Merged Local Chunks Fetched,Merged Remote Bytes Read,Merged Local Bytes Read,"
              + "Merged Remote Requests Duration");
  private static final List<String> ACCUMULABLES =
      List.of(
          "number of output rows",
          "duration",
          "peak memory",
          "data size",
          "internal.metrics.executorDeserializeTime",
          "internal.metrics.executorDeserializeCpuTime",
          "internal.metrics.executorRunTime",
          "internal.metrics.executorCpuTime",
          "internal.metrics.resultSize",
          "internal.metrics.peakExecutionMemory",
          "internal.metrics.shuffle.write.bytesWritten",
          "internal.metrics.shuffle.write.recordsWritten",
          "internal.metrics.shuffle.write.writeTime",
          "internal.metrics.input.bytesRead",
          "internal.metrics.input.recordsRead");

  private SparkJson() {}

  /** An object from names and values in turn. Values are JSON already. */
  static String object(Object... fields) {
    StringBuilder json = new StringBuilder("{");
    for (int i = 0; i < fields.length; i += 2) {
      json.append(i == 0 ? "\"" : ",\"").append(fields[i]).append("\":").append(fields[i + 1]);
    }
    return json.append('}').toString();
  }

  static String object(Map<String, String> texts) {
    return object(
        new TreeMap<>(texts)
            .entrySet().stream()
                .flatMap(entry -> Stream.of(entry.getKey(), text(entry.getValue())))
                .toArray());
  }

  static String array(Stream<?> items) {
    return items.map(String::valueOf).collect(Collectors.joining(",", "[", "]"));
  }

  static String text(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  /** As String.formatted with {@code %s} alone, but fast enough to write gigabytes. */
  static String fill(String template, Object... values) {
    StringBuilder json = new StringBuilder();
    int from = 0;
    for (Object value : values) {
      int at = template.indexOf("%s", from);
      json.append(template, from, at).append(value);
      from = at + 2;
    }
    return json.append(template, from, template.length()).toString();
  }

  private static String zeros(String names) {
    return object(Arrays.stream(names.split(",")).flatMap(name -> Stream.of(name, 0)).toArray());
  }

  private static String accumulables(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return array(
        IntStream.range(0, ACCUMULABLES.size())
            .mapToObj(
                i ->
                    fill(
                        """
                        {"ID":%s,"Name":"%s","Update":%s,"Value":%s,"Internal":true,\
                        "Count Failed Values":true}""",
                        i,
                        ACCUMULABLES.get(i),
                        random.nextInt(100_000),
                        random.nextInt(100_000_000))));
  }

  /** {@code state} is the fields of times and failure, each with its comma. */
  static String stageInfo(StageSpec stage, String state, boolean completed) {
    return fill(
        """
        {"Stage ID":%s,"Stage Attempt ID":%s,"Stage Name":"save at Job.scala:%s",\
        "Number of Tasks":%s,"RDD Info":[{"RDD ID":%s,"Name":"MapPartitionsRDD",\
        "Scope":"{\\"id\\":\\"1\\",\\"name\\":\\"map\\"}","Callsite":"map at Job.scala:1",\
        "Parent IDs":[],"Storage Level":{"Use Disk":false,"Use Memory":%s,"Use Off Heap":false,\
        "Deserialized":false,"Replication":1},"Barrier":false,"DeterministicLevel":"DETERMINATE",\
        "Number of Partitions":%s,"Number of Cached Partitions":0,"Memory Size":0,"Disk Size":0}],\
        "Parent IDs":%s,"Details":"Job.main(Job.scala:1)",%s"Accumulables":%s,\
        "Resource Profile Id":0,"Shuffle Push Enabled":false,"Shuffle Push Mergers Count":0}""",
        stage.id(),
        stage.attempt(),
        stage.id(),
        stage.tasks(),
        stage.rddId(),
        stage.persisted(),
        stage.tasks(),
        array(stage.parents().stream()),
        state,
        completed ? accumulables(stage.id()) : "[]");
  }

  static String taskInfo(TaskSpec task, boolean ended) {
    return fill(
        """
        {"Task ID":%s,"Index":%s,"Attempt":0,"Partition ID":%s,"Launch Time":%s,\
        "Executor ID":"%s","Host":"host-%s","Locality":"PROCESS_LOCAL","Speculative":false,\
        "Getting Result Time":0,"Finish Time":%s,"Failed":false,"Killed":false,\
        "Accumulables":%s}""",
        task.taskId(),
        task.index(),
        task.index(),
        START_EPOCH_MS + task.launchMs(),
        task.executor(),
        task.executor(),
        ended ? START_EPOCH_MS + task.finishMs() : 0,
        ended ? accumulables(task.taskId()) : "[]");
  }

  /** A stage without parents reads 1 MiB a task, and one with parents 3 KiB of shuffle data. */
  static String taskEnd(TaskSpec task) {
    StageSpec stage = task.stage();
    long runMs = task.finishMs() - task.launchMs() - task.deserializeMs();
    boolean scan = stage.parents().isEmpty();
    return fill(
        """
        {"Event":"SparkListenerTaskEnd","Stage ID":%s,"Stage Attempt ID":%s,"Task Type":"%s",\
        "Task End Reason":{"Reason":"%s"},"Task Info":%s,"Task Executor Metrics":%s,\
        "Task Metrics":{"Executor Deserialize Time":%s,"Executor Deserialize CPU Time":0,\
        "Executor Run Time":%s,"Executor CPU Time":%s,"Peak Execution Memory":65536,\
        "Result Size":2318,"JVM GC Time":0,"Result Serialization Time":0,"Memory Bytes Spilled":0,\
        "Disk Bytes Spilled":0,"Shuffle Read Metrics":{"Remote Blocks Fetched":0,\
        "Local Blocks Fetched":0,"Fetch Wait Time":0,"Remote Bytes Read":%s,\
        "Remote Bytes Read To Disk":0,"Local Bytes Read":%s,"Total Records Read":0,\
        "Remote Requests Duration":0,"Push Based Shuffle":%s},"Shuffle Write Metrics":\
        {"Shuffle Bytes Written":%s,"Shuffle Write Time":0,"Shuffle Records Written":0},\
        "Input Metrics":{"Bytes Read":%s,"Records Read":0},"Output Metrics":{"Bytes Written":0,\
        "Records Written":0},"Updated Blocks":[]}}""",
        stage.id(),
        stage.attempt(),
        stage.map() ? "ShuffleMapTask" : "ResultTask",
        task.reason(),
        taskInfo(task, true),
        EXECUTOR_METRICS,
        task.deserializeMs(),
        runMs,
        runMs * 900_000,
        scan ? 0 : 2048,
        scan ? 0 : 1024,
        PUSH_METRICS,
        stage.shuffleBytes(),
        scan ? 1 << 20 : 0);
  }
}
