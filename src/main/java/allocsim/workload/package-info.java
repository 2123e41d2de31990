/** What an application does, whatever runs it: immutable jobs, stages, task times and profiles. */
@NullMarked
package allocsim.workload;

import org.jspecify.annotations.NullMarked;
