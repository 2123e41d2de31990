package allocsim.recorder;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** One workload's recording: plan.json, a scrubbed RUN.zstd for each run, and measured.json. */
final class RecordingFolder {
  private static final int ZSTD_LEVEL = 19;

  private final ObjectMapper json = new ObjectMapper();
  private final Path folder;
  private final Plan plan;

  /** Runs that the folder already holds are kept, so that they can be recorded one at a time. */
  RecordingFolder(Path outDir, Path planFile, Plan plan) throws IOException {
    this.folder = Files.createDirectories(outDir.resolve(plan.name()));
    this.plan = plan;
    Path copy = folder.resolve("plan.json");
    if (Files.exists(copy)) {
      ObjectNode before = (ObjectNode) json.readTree(copy.toFile());
      ObjectNode now = (ObjectNode) json.readTree(planFile.toFile());
      if (!before.without("runs").equals(now.without("runs"))) {
        throw new IOException(
            folder + " holds runs of another workload; remove it, or rename the plan");
      }
    }
    write("plan.json", Files.readAllBytes(planFile));
  }

  /** Returns the stored log. */
  Path store(String run, Path eventLog, List<Run.Sample> targets) throws IOException {
    Measurement measurement = new Measurement();
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (BufferedReader lines = Files.newBufferedReader(eventLog);
        OutputStream out = new ZstdOutputStream(packed, ZSTD_LEVEL)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        JsonNode event = json.readTree(line);
        measurement.add(event);
        Scrubber.scrub(event);
        out.write(json.writeValueAsBytes(event));
        out.write('\n');
      }
    }
    ObjectNode measured = json.createObjectNode().putPOJO("conf", plan.runs().get(run));
    measurement.writeTo(measured, targets);
    Path log = write(run + ".zstd", packed.toByteArray());
    writeMeasured(run, measured);
    return log;
  }

  /** One line a run, in the plan's order. */
  private void writeMeasured(String run, JsonNode measured) throws IOException {
    Path file = folder.resolve("measured.json");
    JsonNode earlier =
        Files.exists(file) ? json.readTree(file.toFile()).path("runs") : json.createObjectNode();
    StringJoiner text =
        new StringJoiner(
            ",\n", "{\"executors\": \"" + plan.executors() + "\", \"runs\": {\n", "\n}}\n");
    for (String name : plan.runs().keySet()) {
      JsonNode figures = name.equals(run) ? measured : earlier.get(name);
      if (figures != null) {
        text.add("  \"" + name + "\": " + json.writeValueAsString(figures));
      }
    }
    write("measured.json", text.toString().getBytes(StandardCharsets.UTF_8));
  }

  private Path write(String name, byte[] bytes) throws IOException {
    return Files.move(
        Files.write(folder.resolve("." + name + ".part"), bytes),
        folder.resolve(name),
        ATOMIC_MOVE);
  }
}
