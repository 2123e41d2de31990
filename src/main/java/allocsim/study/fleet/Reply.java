package allocsim.study.fleet;

import org.jspecify.annotations.Nullable;

/** A step's answer, or else why there is none. */
record Reply<A>(@Nullable A answer, @Nullable String fault) {}
