package allocsim.cli;

import allocsim.input.scenario.Templates;
import java.util.List;

/** Prints a starter scenario. */
final class InitCommand implements Subcommand {
  @Override
  public String name() {
    return "init";
  }

  @Override
  public Definition definition() {
    StringBuilder templates = new StringBuilder("By default " + Templates.DEFAULT + ".");
    Templates.names()
        .forEach(
            name ->
                templates.append("\n").append(name).append(": ").append(Templates.summary(name)));
    return new Definition(
        name(),
        "Print a commented starter scenario, for when you have no log.",
        new Operand("TEMPLATE", false, templates.toString()),
        List.of(),
        List.of("init > nightly.json", "init streaming > stream.json"));
  }

  @Override
  public int call(Arguments arguments, Console console) {
    arguments.finish();
    console.print(Templates.text(arguments.operand().orElse(Templates.DEFAULT)));
    return Cli.DONE;
  }
}
