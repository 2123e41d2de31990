package allocsim.cli;

import allocsim.spark.SparkSite;
import java.util.List;

/** The entry for {@code spark-submit}: the fleet command, on a cluster. */
public final class SparkMain {
  private SparkMain() {}

  public static void main(String[] args) {
    Main.trimPicocli();
    int status;
    try (SparkSite site = new SparkSite()) {
      status = new Cli(Console.system(), List.of(new FleetCommand(() -> site))).execute(args);
    }
    // In YARN's cluster mode, any call of exit fails the application.
    if (status != Cli.DONE) {
      System.exit(status);
    }
  }
}
