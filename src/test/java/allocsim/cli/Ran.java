package allocsim.cli;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** What a command line did, run in this JVM. */
record Ran(int status, String out, String err) {
  static Ran of(String... args) {
    return on(false, Map.of(), args);
  }

  static Ran on(boolean terminal, Map<String, String> environment, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = new Cli(new Console(out, err, terminal, environment, 0)).execute(args);
    return new Ran(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }
}
