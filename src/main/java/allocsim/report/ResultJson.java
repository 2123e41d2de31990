package allocsim.report;

import allocsim.result.Advice;
import allocsim.result.Assumption;
import allocsim.result.Command;
import allocsim.result.Floors;
import allocsim.result.PolicyResult;
import allocsim.result.Recommendation;
import allocsim.result.Recorded;
import allocsim.result.RecordedPoint;
import allocsim.result.ReplayError;
import allocsim.result.Result;
import allocsim.result.Scale;
import allocsim.result.Sensitivity;
import allocsim.result.SensitivityTrial;
import allocsim.result.Tuning;
import allocsim.result.Warning;
import org.jspecify.annotations.Nullable;

/** A result in the form that {@code docs/schemas/result.schema.json} describes. */
final class ResultJson {
  private static final int FORMAT_VERSION = 1;

  private ResultJson() {}

  static Json of(Result result) {
    Json json =
        new Json()
            .put("formatVersion", FORMAT_VERSION)
            .put("toolVersion", result.toolVersion())
            .put("command", result.command().key())
            .put("name", result.name())
            .put("seed", result.seed())
            .put("runs", result.runs())
            .put("percentile", result.percentile())
            .put("costBasis", result.costBasis().key())
            .putIfPresent("scale", Json.of(result.scale(), ResultJson::scale))
            .putIfPresent("recorded", Json.of(result.recorded(), ResultJson::recorded))
            .putIfPresent("replayError", Json.of(result.replayError(), ResultJson::replayError))
            .put("baseline", Json.of(result.baseline(), RowJson::withoutSeries));
    if (result.command() == Command.INSPECT) {
      json.put("settings", RowJson.settings(result.settings()));
    } else {
      json.put("passed", result.passed())
          .put("winner", name(result.winner()))
          .put("nearestMiss", name(result.nearestMiss()))
          .put("varied", result.varied())
          .put("results", result.results(), RowJson::of);
    }
    if (result.command() == Command.TUNE) {
      json.put("tuning", Json.of(result.tuning(), ResultJson::tuning))
          .put("recommendation", Json.of(result.recommendation(), ResultJson::recommendation));
    }
    return json.put("advice", result.advice(), ResultJson::advice)
        .putIfPresent("floors", Json.of(result.floors(), ResultJson::floors))
        .putIfPresent("sensitivity", Json.of(result.sensitivity(), ResultJson::sensitivity))
        .put("warnings", result.warnings(), ResultJson::warning)
        .put("assumptions", result.assumptions(), ResultJson::assumption);
  }

  static Json warning(Warning warning) {
    return new Json().put("code", warning.code()).put("message", warning.message());
  }

  static Json assumption(Assumption assumption) {
    return new Json()
        .put("key", assumption.key())
        .put("value", assumption.value())
        .put("message", assumption.message());
  }

  static Json replayError(ReplayError error) {
    return new Json()
        .put("durationPercent", error.durationPercent())
        .put("activePercent", error.activePercent())
        .put("executorSecondsPercent", error.executorSecondsPercent())
        .put("large", error.large());
  }

  static Json recommendation(Recommendation recommendation) {
    return new Json()
        .put("policy", recommendation.policy())
        .put("conf", recommendation.conf())
        .put("submission", recommendation.submission())
        .put("change", Json.of(recommendation.change(), RowJson::change))
        .put("confirmedRuns", recommendation.confirmedRuns())
        .put("beyondRecording", recommendation.beyondRecording());
  }

  private static @Nullable String name(@Nullable PolicyResult row) {
    return row == null ? null : row.policy();
  }

  private static Json scale(Scale scale) {
    return new Json().put("factor", scale.factor()).put("rule", scale.rule());
  }

  private static Json recorded(Recorded recorded) {
    return new Json()
        .put("platform", recorded.platform())
        .put("sparkVersion", recorded.sparkVersion())
        .put("complete", recorded.complete())
        .put("durationSeconds", recorded.durationSeconds())
        .put("activeSeconds", recorded.activeSeconds())
        .put("executorSeconds", recorded.executorSeconds())
        .put("peakExecutors", recorded.peakExecutors())
        .put("executorsAdded", recorded.executorsAdded())
        .put("jobs", recorded.jobs())
        .put("stages", recorded.stages())
        .put("tasksSucceeded", recorded.tasksSucceeded())
        .put("taskFailures", recorded.tasksFailed())
        .put("peakTaskMemoryBytes", recorded.peakTaskMemoryBytes())
        .put("spilledBytes", recorded.spilledBytes())
        .put("timeSplit", RowJson.timeSplit(recorded.timeSplit()))
        .put("timeline", recorded.timeline(), ResultJson::point)
        .put("jobSpans", recorded.jobSpans(), RowJson::jobSpan);
  }

  private static Json point(RecordedPoint point) {
    return new Json()
        .put("seconds", point.seconds())
        .put("registered", point.registered())
        .put("running", point.running());
  }

  private static Json tuning(Tuning tuning) {
    Json picks = new Json();
    tuning.picks().forEach(pick -> picks.put(pick.kind(), pick.result().policy()));
    return new Json()
        .put("objective", tuning.objective().key())
        .put("candidates", tuning.candidates())
        .put("simulations", tuning.simulations())
        .put("exhaustive", tuning.exhaustive())
        .put("impliedSlowdownPercent", tuning.impliedSlowdownPercent())
        .put("picks", picks);
  }

  private static Json advice(Advice advice) {
    return new Json()
        .put("activity", advice.activity().key())
        .put("sharePercent", advice.sharePercent())
        .put("conf", advice.conf())
        .put("change", RowJson.change(advice.change()));
  }

  private static Json floors(Floors floors) {
    return new Json()
        .put("criticalPathSeconds", floors.criticalPathSeconds())
        .put("coreHours", floors.coreHours())
        .put("cost", Json.of(floors.cost(), RowJson::cost));
  }

  private static Json sensitivity(Sensitivity sensitivity) {
    return new Json()
        .put("winner", sensitivity.winner())
        .put("stable", sensitivity.stable())
        .put("trials", sensitivity.trials(), ResultJson::trial);
  }

  private static Json trial(SensitivityTrial trial) {
    return new Json()
        .put("key", trial.key())
        .put("assumedValue", trial.assumedValue())
        .put("value", trial.value())
        .put("winner", trial.winner())
        .put("winnerChanged", trial.winnerChanged())
        .put("change", Json.of(trial.change(), RowJson::change));
  }
}
