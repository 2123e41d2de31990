/** The scenario file: its reader, the writer behind {@code import}, and the starter templates. */
@NullMarked
package allocsim.input.scenario;

import org.jspecify.annotations.NullMarked;
