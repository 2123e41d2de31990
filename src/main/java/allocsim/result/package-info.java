/** Public, immutable results and errors. */
@NullMarked
package allocsim.result;

import org.jspecify.annotations.NullMarked;
