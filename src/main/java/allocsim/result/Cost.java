package allocsim.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A bill. */
public final class Cost {
  private final double total;
  private final String currency;
  private final Map<String, Double> parts;

  public Cost(double total, String currency, Map<String, Double> parts) {
    this.total = total;
    this.currency = currency;
    this.parts = Collections.unmodifiableMap(new LinkedHashMap<>(parts));
  }

  public double total() {
    return total;
  }

  public String currency() {
    return currency;
  }

  /** They sum to the total. */
  public Map<String, Double> parts() {
    return parts;
  }
}
