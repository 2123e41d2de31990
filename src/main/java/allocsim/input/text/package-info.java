/** What the readers of hand-written files share: text, a JSON tree with places, and faults. */
@NullMarked
package allocsim.input.text;

import org.jspecify.annotations.NullMarked;
