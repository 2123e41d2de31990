/**
 * Runs planned workloads on real Spark and keeps their event logs, to score predictions against.
 */
@NullMarked
package allocsim.recorder;

import org.jspecify.annotations.NullMarked;
