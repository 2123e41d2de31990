package allocsim.report;

import allocsim.result.Command;
import allocsim.result.JobSpan;
import allocsim.result.PolicyResult;
import allocsim.result.Recorded;
import allocsim.result.Result;
import java.util.List;

/** Executors over time, above the jobs, with the recorded run laid over the simulated one. */
final class TimelineChart {
  private TimelineChart() {}

  /** The reader chooses among the rows that have a timeline; the first shows at the start. */
  static List<Chart> of(Result result, List<PolicyResult> rows) {
    Recorded recorded = result.recorded();
    List<PolicyResult> shown = rows.stream().filter(row -> !row.timeline().isEmpty()).toList();
    boolean hasRecord = recorded != null && !recorded.timeline().isEmpty();
    if (shown.isEmpty() && !hasRecord) {
      return List.of();
    }
    Json data =
        new Json()
            .put("kind", "timeline")
            .put("aboutRecord", result.command() == Command.INSPECT)
            .put("runs", shown, TimelineChart::simulated)
            .put("recorded", Json.of(hasRecord ? recorded : null, TimelineChart::recorded));
    String which = result.runs() > 1 ? ", in the first run." : ".";
    return List.of(new Chart("Executors above, jobs below" + which, data));
  }

  private static Json simulated(PolicyResult row) {
    return new Json()
        .put("name", Chart.name(row.policy()))
        .put(
            "points",
            row.timeline(),
            p ->
                List.<Number>of(
                    p.seconds(), p.registered(), p.running(), p.target(), p.maximumNeeded()))
        .put("jobs", row.jobSpans(), TimelineChart::job);
  }

  private static Json recorded(Recorded recorded) {
    return new Json()
        .put(
            "points",
            recorded.timeline(),
            p -> List.<Number>of(p.seconds(), p.registered(), p.running()))
        .put("end", recorded.durationSeconds())
        .put("jobs", recorded.jobSpans(), TimelineChart::job);
  }

  private static List<Object> job(JobSpan job) {
    return List.of(job.startSeconds(), job.endSeconds(), Chart.name(job.name()));
  }
}
