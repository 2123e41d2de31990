package allocsim.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One set of settings for the whole fleet, in place of each job's own. */
public final class FleetDefaults {
  private final Map<String, String> conf;
  private final Saving saving;
  private final List<Integer> exemptRanks;

  public FleetDefaults(Map<String, String> conf, Saving saving, List<Integer> exemptRanks) {
    this.conf = Collections.unmodifiableMap(new LinkedHashMap<>(conf));
    this.saving = saving;
    this.exemptRanks = List.copyOf(exemptRanks);
  }

  public Map<String, String> conf() {
    return conf;
  }

  /** Over all the ranked logs; the exempt jobs save nothing. */
  public Saving saving() {
    return saving;
  }

  /** The jobs that must keep today's settings, by their rank from 1. */
  public List<Integer> exemptRanks() {
    return exemptRanks;
  }
}
