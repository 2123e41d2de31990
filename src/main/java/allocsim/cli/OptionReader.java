package allocsim.cli;

import allocsim.Options;
import allocsim.input.Inputs;
import allocsim.report.Format;
import allocsim.result.Objective;
import java.util.stream.Stream;

/** Turns the shared flags into the API's options. A flag that a subcommand lacks is never given. */
final class OptionReader {
  private OptionReader() {}

  static Options read(Arguments arguments) {
    Options options = new Options();
    arguments.each(Flag.POLICY, options::policy);
    arguments.each(
        Flag.PLATFORM,
        names ->
            Stream.of(names.split(",", -1))
                .forEach(name -> arguments.attempt(() -> options.platform(name))));
    arguments.each(Flag.SETTINGS, file -> options.settings(Inputs.path(file)));
    arguments.each(Flag.CONF, text -> Values.pair(Flag.CONF, text, options::conf));
    arguments.each(Flag.VARY, text -> Values.pair(Flag.VARY, text, options::vary));
    arguments.each(Flag.RUNS, text -> options.runs(Values.count(text)));
    arguments.each(Flag.SEED, text -> options.seed(Values.whole(text)));
    arguments.each(Flag.SCALE, text -> options.scale(Values.number(text, "x")));
    arguments.each(Flag.DEADLINE, text -> options.deadline(Values.duration(text)));
    arguments.each(Flag.BUDGET, text -> options.budget(Values.number(text, "$")));
    arguments.each(Flag.MAX_SLOWDOWN, text -> options.maxSlowdownPercent(Values.percent(text)));
    arguments.each(
        Flag.JOB_LATENCY,
        text ->
            Values.pair(
                Flag.JOB_LATENCY,
                text,
                (rank, limit) -> options.jobLatency(jobPercentile(rank), Values.duration(limit))));
    arguments.each(
        Flag.PERCENTILE, text -> options.percentile(Values.number(text.replace("%", ""), "p")));
    arguments.each(Flag.MINIMIZE, text -> options.minimize(Values.choice(text, Objective.class)));
    arguments.each(Flag.THREADS, text -> options.threads(Values.count(text)));
    return options.sensitivity(arguments.has(Flag.SENSITIVITY));
  }

  static Format format(Arguments arguments) {
    return arguments
        .last(Flag.FORMAT, text -> Values.choice(text, Format.class))
        .orElse(Format.TEXT);
  }

  private static double jobPercentile(String text) {
    if (text.equalsIgnoreCase("max")) {
      return 100;
    }
    if (!text.matches("[pP]\\d+(\\.\\d+)?")) {
      throw new IllegalArgumentException("names no percentile; write it as in p95=30s or max=2m");
    }
    return Values.number(text, "p");
  }
}
