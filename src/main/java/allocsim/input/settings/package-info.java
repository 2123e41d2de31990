/**
 * Reads settings in the forms in which users keep them. These files hold passwords and tokens, so
 * no message here repeats a value.
 */
@NullMarked
package allocsim.input.settings;

import org.jspecify.annotations.NullMarked;
