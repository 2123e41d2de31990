/** From the lifetimes of the driver and the executors to usage and money. */
@NullMarked
package allocsim.billing;

import org.jspecify.annotations.NullMarked;
