package allocsim.result;

import java.util.Comparator;
import java.util.List;

/** One job, from its submission to its end. */
public final class JobSpan {
  public static final int MAX_LISTED = 1000;

  private final String name;
  private final double startSeconds;
  private final double endSeconds;

  public JobSpan(String name, double startSeconds, double endSeconds) {
    this.name = name;
    this.startSeconds = startSeconds;
    this.endSeconds = endSeconds;
  }

  public String name() {
    return name;
  }

  public double startSeconds() {
    return startSeconds;
  }

  public double endSeconds() {
    return endSeconds;
  }

  /** All the spans or, where there are too many to list, the longest; in order of start. */
  public static List<JobSpan> longest(List<JobSpan> spans) {
    return spans.stream()
        .sorted(Comparator.comparingDouble(span -> span.startSeconds - span.endSeconds))
        .limit(MAX_LISTED)
        .sorted(Comparator.comparingDouble(JobSpan::startSeconds))
        .toList();
  }
}
