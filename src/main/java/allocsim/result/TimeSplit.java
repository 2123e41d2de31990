package allocsim.result;

import java.util.EnumMap;
import java.util.Map;

/** Where executor time went. */
public final class TimeSplit {
  private final Map<Activity, Double> seconds = new EnumMap<>(Activity.class);

  /** An activity that is left out took no time. */
  public TimeSplit(Map<Activity, Double> seconds) {
    this.seconds.putAll(seconds);
  }

  public double seconds(Activity activity) {
    return seconds.getOrDefault(activity, 0.0);
  }

  /** Its share of the total; 0 where there was no executor time. */
  public double percent(Activity activity) {
    double total = totalSeconds();
    return total == 0 ? 0 : 100 * seconds(activity) / total;
  }

  public double totalSeconds() {
    return seconds.values().stream().mapToDouble(Double::doubleValue).sum();
  }
}
