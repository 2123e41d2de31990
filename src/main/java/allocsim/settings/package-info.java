/** Typed keys, each declared once, and their effective values with the source of each. */
@NullMarked
package allocsim.settings;

import org.jspecify.annotations.NullMarked;
