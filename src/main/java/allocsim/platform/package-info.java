/**
 * Where Spark runs: each platform's defaults, limits, scaler and bill, and the resolver that lays
 * settings over them. A platform is one subclass of {@code Platform}, listed in {@code Platforms}.
 */
@NullMarked
package allocsim.platform;

import org.jspecify.annotations.NullMarked;
