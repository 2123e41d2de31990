/**
 * Small implementations of the engine's interfaces: scalers, release rules and cluster managers.
 */
@NullMarked
package allocsim.policy;

import org.jspecify.annotations.NullMarked;
