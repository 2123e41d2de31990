/**
 * The discrete-event simulation, split as Spark is split. It takes plain records, runs on one
 * thread and does no I/O. Times are milliseconds from the application's start.
 */
@NullMarked
package allocsim.engine;

import org.jspecify.annotations.NullMarked;
