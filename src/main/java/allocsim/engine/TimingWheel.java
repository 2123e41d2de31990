package allocsim.engine;

import java.util.Arrays;

/**
 * A queue of positive IDs by time, for a clock that never goes back: constant time for each entry
 * and no allocation. Equal times leave in the order in which they came.
 *
 * <p>A time is four digits of 12 bits. An entry waits at the level of the highest digit in which it
 * differs from the cursor, in that digit's bucket, and drops lower when the cursor gets there.
 */
final class TimingWheel {
  static final int NONE = 0;

  private static final int BITS = 12;
  private static final int LEVELS = 4;
  private static final int MASK = (1 << BITS) - 1;

  /** Some 8,900 years; later times count as this. */
  static final long LAST_MS = (1L << (BITS * LEVELS)) - 1;

  /** Each bucket is a ring, known by its newest entry. */
  private final int[] newest = new int[LEVELS << BITS];

  /** A bit for each bucket in use, and for each level a bit for each of those words in use. */
  private final long[] buckets = new long[newest.length / Long.SIZE];

  private final long[] words = new long[LEVELS];
  private int[] next = new int[64];
  private long[] dueMs = new long[next.length];
  private long cursorMs;

  boolean isEmpty() {
    return (words[0] | words[1] | words[2] | words[3]) == 0;
  }

  /** The time of the entry that was last polled. */
  long cursorMs() {
    return cursorMs;
  }

  long dueMs(int id) {
    return dueMs[id];
  }

  /** The time may not be before one that {@link #pollUpTo} has returned or passed over. */
  void add(int id, long timeMs) {
    if (id >= next.length) {
      next = Arrays.copyOf(next, 2 * id);
      dueMs = Arrays.copyOf(dueMs, 2 * id);
    }
    dueMs[id] = Math.min(timeMs, LAST_MS);
    link(id);
  }

  /** Removes the earliest entry if it is due by the limit; else {@link #NONE}. */
  int pollUpTo(long limitMs) {
    while (words[0] == 0) {
      if (!cascadeUpTo(limitMs)) {
        return NONE;
      }
    }
    int bucket = firstBucket(0);
    long timeMs = (cursorMs & ~MASK) | bucket;
    if (timeMs > limitMs) {
      return NONE;
    }
    cursorMs = timeMs;
    int last = newest[bucket];
    int first = next[last];
    if (first == last) {
      clear(bucket);
    } else {
      next[last] = next[first];
    }
    return first;
  }

  private boolean cascadeUpTo(long limitMs) {
    int level = 1;
    while (level < LEVELS && words[level] == 0) {
      level++;
    }
    if (level == LEVELS) {
      return false;
    }
    int bucket = firstBucket(level);
    int last = newest[bucket];
    long startMs = dueMs[last] & (-1L << (level * BITS));
    if (startMs > limitMs) {
      return false;
    }
    cursorMs = startMs;
    clear(bucket);
    int id = next[last];
    while (id != last) {
      int following = next[id];
      link(id);
      id = following;
    }
    link(last);
    return true;
  }

  private void link(int id) {
    long timeMs = dueMs[id];
    int level = (Long.SIZE - 1 - Long.numberOfLeadingZeros((timeMs ^ cursorMs) | 1)) / BITS;
    int bucket = (level << BITS) | ((int) (timeMs >>> (level * BITS)) & MASK);
    int last = newest[bucket];
    newest[bucket] = id;
    if (last == NONE) {
      next[id] = id;
      buckets[bucket >>> 6] |= 1L << bucket;
      words[level] |= 1L << (bucket >>> 6);
    } else {
      next[id] = next[last];
      next[last] = id;
    }
  }

  private int firstBucket(int level) {
    int word = (level << 6) | Long.numberOfTrailingZeros(words[level]);
    return (word << 6) | Long.numberOfTrailingZeros(buckets[word]);
  }

  private void clear(int bucket) {
    newest[bucket] = NONE;
    buckets[bucket >>> 6] &= ~(1L << bucket);
    if (buckets[bucket >>> 6] == 0) {
      words[bucket >>> BITS] &= ~(1L << (bucket >>> 6));
    }
  }
}
