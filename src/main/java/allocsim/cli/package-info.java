/** The command line: reads arguments, calls the API, prints, and sets the exit status. */
@NullMarked
package allocsim.cli;

import org.jspecify.annotations.NullMarked;
