/** Writes results as text, JSON, CSV, Markdown and HTML. Works out no figure of its own. */
@NullMarked
package allocsim.report;

import org.jspecify.annotations.NullMarked;
