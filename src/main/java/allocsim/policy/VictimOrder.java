package allocsim.policy;

import allocsim.engine.Draws;
import allocsim.engine.ExecutorView;

/** Which timed-out executor is released first, where the floors do not let all of them go. */
public enum VictimOrder {
  /** Spark's: by ID compared as a string, so 1, 10, 11, 2. */
  ID,
  /** Reproducibly pseudo-random. */
  RANDOM,
  /** Least shuffle bytes first, then longest idle. */
  SMART;

  private static final long TEN_DIGITS = 1_000_000_000L;

  int compare(ExecutorView first, ExecutorView second, long seed) {
    int order =
        switch (this) {
          case ID -> Long.compare(leftAligned(first.id()), leftAligned(second.id()));
          case RANDOM -> Long.compare(Draws.hash(seed, first.id()), Draws.hash(seed, second.id()));
          case SMART ->
              first.shuffleBytes() != second.shuffleBytes()
                  ? Long.compare(first.shuffleBytes(), second.shuffleBytes())
                  : Long.compare(first.idleSinceMs(), second.idleSinceMs());
        };
    return order != 0 ? order : Integer.compare(first.id(), second.id());
  }

  /** Padding with zeros on the right orders numbers as their strings, without making any. */
  private static long leftAligned(int id) {
    long digits = id;
    while (digits < TEN_DIGITS) {
      digits *= 10;
    }
    return digits;
  }
}
