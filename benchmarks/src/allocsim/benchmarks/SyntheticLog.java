package allocsim.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import allocsim.input.log.EventLogBuilder;
import allocsim.input.log.StageSpec;
import allocsim.input.log.TaskSpec;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/**
 * Makes an event log of any size in Spark 3.5's layout: SQL queries of a map and a result stage,
 * one after another, on a fixed pool. A task takes about 4 KB, as it does in real SQL logs.
 */
public final class SyntheticLog {
  private static final int EXECUTORS = 50;
  private static final int CORES = 4;
  private static final String PLAN = "+- Exchange hashpartitioning(id#1L, 200)\n".repeat(500);

  private final SplittableRandom random = new SplittableRandom(1);
  private final EventLogBuilder log =
      EventLogBuilder.application(
          Map.of("spark.executor.instances", "" + EXECUTORS, "spark.executor.cores", "" + CORES));
  private long nowMs = 5000;

  private SyntheticLog() {}

  /** Arguments: the file, and its size as text in MB. */
  public static void main(String[] args) throws IOException {
    write(Path.of(args[0]), Long.parseLong(args[1]) * 1_000_000);
  }

  /**
   * Writes whole queries until the text has at least this size, and returns the size that it has. A
   * file named {@code *.zstd} is compressed as Spark compresses it.
   */
  public static long write(Path file, long textBytes) throws IOException {
    OutputStream stored = new BufferedOutputStream(Files.newOutputStream(file));
    try (OutputStream out =
        file.toString().endsWith(".zstd")
            ? new ZstdOutputStream(stored, 1).setCloseFrameOnFlush(true)
            : stored) {
      return new SyntheticLog().writeTo(out, textBytes);
    }
  }

  private long writeTo(OutputStream out, long textBytes) throws IOException {
    for (int executor = 1; executor <= EXECUTORS; executor++) {
      log.executorAdded("" + executor, nowMs, CORES, 0);
    }
    long written = 0;
    for (int job = 0; written < textBytes; job++) {
      query(job);
      written += flush(out);
    }
    log.end(nowMs);
    return written + flush(out);
  }

  private int flush(OutputStream out) throws IOException {
    byte[] text = log.content().getBytes(UTF_8);
    log.lines().clear();
    out.write(text);
    out.flush();
    return text.length;
  }

  private void query(int job) {
    StageSpec map = StageSpec.map(2 * job, 200 + random.nextInt(800), 8 << 20);
    StageSpec result = StageSpec.result(2 * job + 1, 200, map.id());
    log.sqlStart(job, nowMs, PLAN);
    log.jobStart(job, nowMs, Map.of("spark.sql.execution.id", "" + job), map, result);
    stage(map);
    stage(result);
    log.jobEnd(job, nowMs).sqlEnd(job, nowMs);
    nowMs += 100 + random.nextInt(2000);
  }

  private void stage(StageSpec stage) {
    long submitMs = nowMs;
    log.stageSubmitted(stage, submitMs);
    PriorityQueue<TaskSpec> running =
        new PriorityQueue<>(
            Comparator.comparingLong(TaskSpec::finishMs).thenComparingLong(TaskSpec::taskId));
    for (int index = 0; index < stage.tasks(); index++) {
      String executor =
          index < EXECUTORS * CORES ? "" + (1 + index % EXECUTORS) : finishOne(running);
      long finishMs = nowMs + 1000 + random.nextInt(9000);
      TaskSpec task = log.newTask(stage, index, executor, nowMs, finishMs).deserializing(5);
      log.taskStart(task);
      running.add(task);
    }
    while (!running.isEmpty()) {
      finishOne(running);
    }
    log.stageCompleted(stage, submitMs, nowMs);
  }

  /** Returns the executor that now has a free slot. */
  private String finishOne(PriorityQueue<TaskSpec> running) {
    TaskSpec task = running.remove();
    nowMs = task.finishMs();
    log.taskEnd(task);
    return task.executor();
  }
}
