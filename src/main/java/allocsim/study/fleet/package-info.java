/**
 * Tunes every log below a directory. The work is cut into steps that each read a few logs and leave
 * a small answer, so that steps can run on any machine and a finished one is never repeated.
 */
@NullMarked
package allocsim.study.fleet;

import org.jspecify.annotations.NullMarked;
