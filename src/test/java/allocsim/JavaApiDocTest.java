package allocsim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaApiDocTest {
  @Test
  void theExampleCompilesAndRuns(@TempDir Path folder) throws Exception {
    String code =
        Files.readString(Path.of("docs/java-api.md"))
            .split("```java\\R", -1)[1]
            .split("```", -1)[0];
    Path source = Files.writeString(folder.resolve("Example.java"), code);
    Path report = folder.resolve("report.html");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();

    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream usual = System.out;
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
      loader
          .loadClass("Example")
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[] {Fixtures.LOG.toString(), report.toString()});
    } finally {
      System.setOut(usual);
    }

    assertThat(printed.toString(StandardCharsets.UTF_8))
        .contains("maxExecutors=12: ", "--conf spark.dynamicAllocation.maxExecutors=");
    assertThat(report).content(StandardCharsets.UTF_8).contains("</html>");
  }
}
