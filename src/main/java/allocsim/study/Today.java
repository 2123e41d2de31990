package allocsim.study;

import java.util.List;

/**
 * Where a search starts on one input, and what it is measured against.
 *
 * @param start the input's settings with the user's overrides
 * @param baseline a log's own settings; for a scenario, the start
 */
record Today(Subject subject, Trial start, Trial baseline) {
  static Today of(Subject subject, int runs) {
    Variants variants = subject.variants();
    Trial start = subject.simulator().detailed(variants.single(), runs);
    if (!variants.hasRecording()) {
      return new Today(subject, start, start);
    }
    Variant recorded = variants.recordedAmongRows();
    Trial baseline = subject.among(List.of(start), recorded, runs).named(recorded.name());
    return new Today(subject, start.has(baseline.resolution()) ? baseline : start, baseline);
  }

  boolean startsAtBaseline() {
    return start.name().equals(baseline.name());
  }
}
