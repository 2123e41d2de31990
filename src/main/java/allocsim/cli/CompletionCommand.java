package allocsim.cli;

import java.util.List;
import picocli.AutoComplete;

/** Prints the script that completes commands and options. */
final class CompletionCommand implements Subcommand {
  @Override
  public String name() {
    return "completion";
  }

  @Override
  public Definition definition() {
    return new Definition(
        name(),
        "Print a completion script for bash and zsh, to be sourced from your shell's profile.",
        null,
        List.of(),
        List.of("completion > ~/.allocsim-completion.sh"));
  }

  @Override
  public int call(Arguments arguments, Console console) {
    arguments.finish();
    console.print(AutoComplete.bash(Parsers.PROGRAM, Parsers.root(Cli.subcommands())));
    return Cli.DONE;
  }
}
