/**
 * Parts a recorded run into the work, which any policy must do, and the habits of its cluster,
 * which become measured settings. What came of the recorded policy alone is left behind.
 */
@NullMarked
package allocsim.input.rebuild;

import org.jspecify.annotations.NullMarked;
