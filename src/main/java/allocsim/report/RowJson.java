package allocsim.report;

import allocsim.result.Activity;
import allocsim.result.Change;
import allocsim.result.Check;
import allocsim.result.Cost;
import allocsim.result.DiagnosisPeriod;
import allocsim.result.Figures;
import allocsim.result.JobSpan;
import allocsim.result.Percentiles;
import allocsim.result.PolicyResult;
import allocsim.result.Range;
import allocsim.result.SettingValue;
import allocsim.result.Spread;
import allocsim.result.TimeSplit;
import allocsim.result.TimelinePoint;
import allocsim.result.Usage;
import java.util.Map;
import java.util.Optional;

/** One simulated policy, and the figures in it, as JSON. */
final class RowJson {
  private RowJson() {}

  static Json of(PolicyResult row) {
    Json json = withoutSeries(row).put("diagnosis", row.diagnosis(), RowJson::diagnosis);
    return row.timeline().isEmpty()
        ? json
        : json.put("timeline", row.timeline(), RowJson::point)
            .put("jobSpans", row.jobSpans(), RowJson::jobSpan);
  }

  /** All but the timeline, the jobs and the diagnosis. */
  static Json withoutSeries(PolicyResult row) {
    Optional<Figures> figures = Optional.ofNullable(row.figures());
    Json json =
        new Json()
            .put("policy", row.policy())
            .put("platform", row.platform())
            .put("status", row.status().key())
            .put("reason", row.reason())
            .put("failedShare", row.failedShare());
    for (Measure measure : Measure.SCALARS) {
      json.put(measure.key(), measure.of(row));
    }
    return json.put("timeSplit", figures.map(f -> timeSplit(f.timeSplit())).orElse(null))
        .put("usage", figures.map(f -> usage(f.usage())).orElse(null))
        .put("cost", figures.map(Figures::cost).map(RowJson::cost).orElse(null))
        .put("jobLatencySeconds", figures.map(f -> percentiles(f.jobLatencySeconds())).orElse(null))
        .put("taskWaitSeconds", figures.map(f -> percentiles(f.taskWaitSeconds())).orElse(null))
        .putIfPresent("spread", Json.of(row.spread(), RowJson::spread))
        .put("change", Json.of(row.change(), RowJson::change))
        .put("checks", row.checks(), RowJson::check)
        .put("feasible", row.feasible())
        .put("pareto", row.pareto())
        .put("today", row.today())
        .put("pick", row.pick())
        .put("varied", row.varied())
        .put("settings", settings(row.settings()))
        .put("notes", row.notes());
  }

  static Json settings(Map<String, SettingValue> settings) {
    Json json = new Json();
    settings.forEach(
        (key, setting) ->
            json.put(
                key, new Json().put("value", setting.value()).put("source", setting.source())));
    return json;
  }

  static Json timeSplit(TimeSplit split) {
    Json json = new Json();
    for (Activity activity : Activity.values()) {
      json.put(activity.key(), split.seconds(activity));
    }
    return json;
  }

  static Json cost(Cost cost) {
    return new Json()
        .put("total", cost.total())
        .put("currency", cost.currency())
        .put("parts", cost.parts());
  }

  static Json change(Change change) {
    return new Json()
        .put("durationPercent", change.durationPercent())
        .put("executorSecondsPercent", change.executorSecondsPercent())
        .put("costPercent", change.costPercent())
        .putIfPresent(
            "durationPercentSpread", Json.of(change.durationPercentSpread(), RowJson::range))
        .putIfPresent("costPercentSpread", Json.of(change.costPercentSpread(), RowJson::range));
  }

  static Json jobSpan(JobSpan job) {
    return new Json()
        .put("name", job.name())
        .put("startSeconds", job.startSeconds())
        .put("endSeconds", job.endSeconds());
  }

  private static Json usage(Usage usage) {
    Json json =
        new Json()
            .put("coreHours", usage.coreHours())
            .put("memoryGibHours", usage.memoryGibHours());
    usage.platformUnits().forEach(json::put);
    return json;
  }

  private static Json percentiles(Percentiles percentiles) {
    return new Json()
        .put("p50", percentiles.p50())
        .put("p95", percentiles.p95())
        .put("p99", percentiles.p99())
        .put("max", percentiles.max());
  }

  private static Json spread(Spread spread) {
    return new Json()
        .put("durationSeconds", range(spread.durationSeconds()))
        .put("executorSeconds", range(spread.executorSeconds()))
        .put("coreHours", range(spread.coreHours()))
        .put("cost", Json.of(spread.cost(), RowJson::range));
  }

  private static Json range(Range range) {
    return new Json().put("p5", range.p5()).put("p95", range.p95());
  }

  private static Json check(Check check) {
    return new Json()
        .put("name", check.name())
        .put("unit", check.unit())
        .put("limit", check.limit())
        .put("value", check.value())
        .put("passed", check.passed());
  }

  private static Json point(TimelinePoint point) {
    return new Json()
        .put("seconds", point.seconds())
        .put("target", point.target())
        .put("registered", point.registered())
        .put("running", point.running())
        .put("maximumNeeded", point.maximumNeeded());
  }

  private static Json diagnosis(DiagnosisPeriod period) {
    return new Json()
        .put("startSeconds", period.startSeconds())
        .put("endSeconds", period.endSeconds())
        .put("registered", period.registered())
        .put("maximumNeeded", period.maximumNeeded())
        .put("idleExecutors", period.idleExecutors())
        .put("idleSeconds", percentiles(period.idleSeconds()))
        .put("activeTasks", percentiles(period.activeTasks()))
        .put("shuffleBytes", period.shuffleBytes())
        .put("cachedBytes", period.cachedBytes());
  }
}
