/** Reads what users have: scenario files, event logs and settings. */
@NullMarked
package allocsim.input;

import org.jspecify.annotations.NullMarked;
