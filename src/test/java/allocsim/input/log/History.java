package allocsim.input.log;

import static allocsim.input.log.SparkJson.START_EPOCH_MS;
import static allocsim.input.log.SparkJson.object;
import static allocsim.input.log.SparkJson.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes the logs of a History Server's directory. */
public final class History {
  /** Every task takes this long, and so does every application, from its executors' arrival. */
  public static final int TASK_MS = 3_600_000;

  private History() {}

  /** A fixed pool of one-core executors that runs one wave of tasks. The attempt may be null. */
  public static EventLogBuilder pool(
      String name, String id, String attempt, int executors, int tasks) {
    Map<String, String> properties =
        Map.of(
            "spark.master", "spark://master:7077",
            "spark.executor.cores", "1",
            "spark.executor.instances", Integer.toString(executors),
            "spark.hadoop.fs.s3a.secret.key", "hunter2");
    EventLogBuilder log = EventLogBuilder.application(properties);
    String start =
        object("App Name", text(name), "App ID", text(id), "Timestamp", START_EPOCH_MS)
            .replace("{\"App", "{\"Event\":\"SparkListenerApplicationStart\",\"App");
    log.lines().remove(log.lines().size() - 1);
    log.line(
        attempt == null
            ? start
            : start.replaceFirst("}$", ",\"App Attempt ID\":" + text(attempt) + "}"));
    String[] ids =
        IntStream.rangeClosed(1, executors).mapToObj(Integer::toString).toArray(String[]::new);
    for (String executor : ids) {
      log.executorAdded(executor, 0, 1);
    }
    return log.job(StageSpec.result(0, tasks), 0, TASK_MS, ids);
  }

  /** The same, ended and written to a file with the application's ID. */
  public static Path write(Path directory, String name, String id, int executors, int tasks)
      throws IOException {
    return pool(name, id, null, executors, tasks)
        .end(TASK_MS)
        .writeTo(Files.createDirectories(directory).resolve(id));
  }

  /** A log under each codec, a rolled one, a zipped one, and a file that is none. */
  public static void writeEveryForm(Path directory) throws IOException {
    for (Packing packing : Packing.values()) {
      Path log = write(directory.resolve("packed logs"), packing.name(), "app-" + packing, 8, 2);
      Files.write(log, packing.pack(Files.readString(log)));
    }
    List<String> lines = pool("rolled", "app-rolled", null, 6, 3).end(TASK_MS).lines();
    Path rolled = Files.createDirectory(directory.resolve("eventlog_v2_app-rolled"));
    Files.write(rolled.resolve("events_1_app-rolled"), lines.subList(0, 9));
    Files.write(rolled.resolve("events_2_app-rolled"), lines.subList(9, lines.size()));
    Files.createFile(rolled.resolve("appstatus_app-rolled"));
    String zipped = pool("zipped", "app-zipped", null, 4, 1).end(TASK_MS).content();
    Files.write(directory.resolve("download.zip"), Packing.zip(MemoryFile.of("log", zipped)));
    Files.writeString(directory.resolve("notes.txt"), "not a log\n");
  }
}
