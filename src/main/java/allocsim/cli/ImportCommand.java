package allocsim.cli;

import allocsim.Allocsim;
import allocsim.Options;
import java.util.List;
import java.util.Optional;

/** Writes an event log as a scenario. */
final class ImportCommand implements Subcommand {
  private static final Flag OUTPUT =
      new Flag(List.of("-o", "--output"), "FILE", "Where to write it (default: standard output).");

  @Override
  public String name() {
    return "import";
  }

  @Override
  public Definition definition() {
    return new Definition(
        name(),
        "Write an event log as an editable scenario, with no host, user, path, query or job name.",
        StudyCommand.LOG,
        List.of(OUTPUT),
        List.of("import application_1_0042.zstd -o nightly.json"));
  }

  @Override
  public int call(Arguments arguments, Console console) {
    Optional<OutputFile> output = arguments.last(OUTPUT, name -> new OutputFile(OUTPUT, name));
    Optional<Allocsim> loaded = StudyCommand.load(arguments, new Options());
    arguments.finish();
    Allocsim log = loaded.orElseThrow();
    output.ifPresent(file -> file.checkIsNoneOf(log.files()));
    log.warnings().forEach(console::warn);
    output.ifPresentOrElse(
        file -> file.write(log::writeScenario, console), () -> console.print(log::writeScenario));
    return Cli.DONE;
  }
}
