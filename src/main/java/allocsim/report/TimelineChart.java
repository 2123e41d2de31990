package allocsim.report;

import allocsim.result.JobSpan;
import allocsim.result.PolicyResult;
import allocsim.result.Recorded;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Executors over time, above the jobs, with the recorded run laid over the simulated one. */
final class TimelineChart {
  private TimelineChart() {}

  /** The reader chooses among the rows that have a timeline; the first shows at the start. */
  static List<Chart> of(List<PolicyResult> rows, @Nullable Recorded recorded) {
    List<PolicyResult> shown = rows.stream().filter(row -> !row.timeline().isEmpty()).toList();
    boolean hasRecord = recorded != null && !recorded.timeline().isEmpty();
    if (shown.isEmpty() && !hasRecord) {
      return List.of();
    }
    Json data =
        new Json()
            .put("kind", "timeline")
            .put("runs", shown, TimelineChart::simulated)
            .put("recorded", Json.of(hasRecord ? recorded : null, TimelineChart::recorded));
    return List.of(new Chart("Executors above, jobs below. Drag the slider's ends to zoom.", data));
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
