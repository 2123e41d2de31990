package allocsim.cli;

import allocsim.platform.Guide;
import allocsim.platform.Platform;
import allocsim.platform.Platforms;
import allocsim.report.Format;
import allocsim.report.GuideReport;
import java.util.List;
import java.util.Optional;

/** Lists the platforms, or says all that is known of one. */
final class PlatformsCommand implements Subcommand {
  @Override
  public String name() {
    return "platforms";
  }

  @Override
  public Definition definition() {
    return new Definition(
        name(),
        "List the platforms, or one's settings, defaults, limits, prices and assumptions.",
        new Operand("NAME", false, "One of " + String.join(", ", Platforms.names()) + "."),
        List.of(Flag.FORMAT),
        List.of("platforms", "platforms dataproc-serverless --format markdown"));
  }

  @Override
  public int call(Arguments arguments, Console console) {
    Format format = OptionReader.format(arguments);
    Optional<Platform> platform =
        arguments.operand().flatMap(name -> arguments.attempt(() -> Platforms.named(name)));
    arguments.finish();
    console.print(
        platform.isPresent()
            ? GuideReport.render(Guide.of(platform.get()), format, console.colour())
            : GuideReport.list(Guide.all(), format, console.colour()));
    return Cli.DONE;
  }
}
