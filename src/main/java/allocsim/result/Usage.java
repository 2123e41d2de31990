package allocsim.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Resources held over time, the driver included. */
public final class Usage {
  private final double coreHours;
  private final double memoryGibHours;
  private final Map<String, Double> platformUnits;

  public Usage(double coreHours, double memoryGibHours, Map<String, Double> platformUnits) {
    this.coreHours = coreHours;
    this.memoryGibHours = memoryGibHours;
    this.platformUnits = Collections.unmodifiableMap(new LinkedHashMap<>(platformUnits));
  }

  public double coreHours() {
    return coreHours;
  }

  public double memoryGibHours() {
    return memoryGibHours;
  }

  /** What the platform bills in, such as {@code dcuHours}. */
  public Map<String, Double> platformUnits() {
    return platformUnits;
  }
}
