package allocsim.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A change of settings that a simulation shows to save. */
public final class Advice {
  private final Activity activity;
  private final double sharePercent;
  private final Map<String, String> conf;
  private final Change change;

  public Advice(Activity activity, double sharePercent, Map<String, String> conf, Change change) {
    this.activity = activity;
    this.sharePercent = sharePercent;
    this.conf = Collections.unmodifiableMap(new LinkedHashMap<>(conf));
    this.change = change;
  }

  /** The use of executor time that it attacks. */
  public Activity activity() {
    return activity;
  }

  /** That activity's share of the executor time before the change. */
  public double sharePercent() {
    return sharePercent;
  }

  /** To be applied on top of the simulated settings. */
  public Map<String, String> conf() {
    return conf;
  }

  /** What applying it does, with the same seed and runs. */
  public Change change() {
    return change;
  }
}
