/** Many simulations, in parallel, and what they say together: run, compare, tune and advice. */
@NullMarked
package allocsim.study;

import org.jspecify.annotations.NullMarked;
