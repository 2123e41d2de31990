package allocsim.billing;

import allocsim.result.Cost;
import allocsim.result.Usage;
import allocsim.settings.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run used and cost.
 *
 * @param cost null where a price is not known
 * @param missingPrices the keys to set for a cost
 * @param prices the keys whose rates the cost used
 */
public record Bill(
    Usage usage, @Nullable Cost cost, List<String> missingPrices, List<Key<Double>> prices) {}
