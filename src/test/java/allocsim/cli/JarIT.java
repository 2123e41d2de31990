package allocsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import allocsim.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, alone in a directory with a space in its name. */
class JarIT {
  @TempDir Path temporary;

  private record Exited(int status, String output) {}

  private Exited java(String option, String... args) throws Exception {
    Path folder = temporary.resolve("else where");
    if (!Files.exists(folder)) {
      Files.copy(
          Path.of("target/allocsim.jar"), Files.createDirectory(folder).resolve("allocsim.jar"));
      Files.copy(Fixtures.LOG, folder.resolve("log.zstd"));
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                option,
                "-jar",
                "allocsim.jar"));
    command.addAll(List.of(args));
    Path output = temporary.resolve("output");
    int status =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start()
            .waitFor();
    return new Exited(status, Files.readString(output));
  }

  @Test
  void itKnowsItsVersion() throws Exception {
    assertThat(java("-ea", "--version").output()).matches("allocsim \\d+\\.\\d+\\S*\\s+");
  }

  @Test
  void itTunesALogToTheSameBytesInAnotherLocaleAndOnOtherThreads() throws Exception {
    Exited one =
        java(
            "-Duser.language=en",
            "tune",
            "log.zstd",
            "--threads",
            "1",
            "--runs",
            "2",
            "--format",
            "json",
            "--report",
            "tune.html");

    assertThat(one.status()).as(one.output()).isZero();
    assertThat(temporary.resolve("else where/tune.html")).isNotEmptyFile();
    assertThat(
            java(
                "-Duser.language=tr",
                "tune",
                "log.zstd",
                "--threads",
                "4",
                "--runs",
                "2",
                "--format",
                "json",
                "--report",
                "tune.html"))
        .isEqualTo(one);
  }

  @Test
  void aMissedGoalIsStatusThree() throws Exception {
    assertThat(java("-ea", "run", "log.zstd", "--deadline", "1s").status()).isEqualTo(3);
  }

  @Test
  void runningOutOfHeapSaysHowToGiveMore() throws Exception {
    Exited ran = java("-Xmx32m", "run", "log.zstd", "--scale", "50000");

    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.output()).contains("-Xmx1g").doesNotContain("\tat ");
  }
}
