/** Runs a fleet's steps on Apache Spark, and reads and writes through Hadoop's file systems. */
@NullMarked
package allocsim.spark;

import org.jspecify.annotations.NullMarked;
