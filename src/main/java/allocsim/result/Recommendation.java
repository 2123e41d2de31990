package allocsim.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings to use. */
public final class Recommendation {
  private final String policy;
  private final Map<String, String> conf;
  private final String submission;
  private final @Nullable Change change;
  private final int confirmedRuns;
  private final List<String> beyondRecording;

  public Recommendation(
      String policy,
      Map<String, String> conf,
      String submission,
      @Nullable Change change,
      int confirmedRuns,
      List<String> beyondRecording) {
    this.policy = policy;
    this.conf = Collections.unmodifiableMap(new LinkedHashMap<>(conf));
    this.submission = submission;
    this.change = change;
    this.confirmedRuns = confirmedRuns;
    this.beyondRecording = List.copyOf(beyondRecording);
  }

  /** The name of one of the results. */
  public String policy() {
    return policy;
  }

  /** What to change. Empty where nothing beats today's settings. */
  public Map<String, String> conf() {
    return conf;
  }

  /** The same, ready to paste, in the platform's own form. */
  public String submission() {
    return submission;
  }

  /** Predicted, against the baseline; null where that does not complete or nothing changes. */
  public @Nullable Change change() {
    return change;
  }

  /** The runs on fresh seeds in which the goals held too; 0 where runs do not differ. */
  public int confirmedRuns() {
    return confirmedRuns;
  }

  /** How far these settings lead outside what the log saw, as sentences. */
  public List<String> beyondRecording() {
    return beyondRecording;
  }
}
