/**
 * The Java API. This package and {@link allocsim.result} are all that is public; every other
 * package may change in any release.
 */
@NullMarked
package allocsim;

import org.jspecify.annotations.NullMarked;
