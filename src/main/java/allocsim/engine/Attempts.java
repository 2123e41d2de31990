package allocsim.engine;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The running task attempts, as columns. An ID is used again once its attempt has left the wheel.
 */
final class Attempts {
  static final int SPECULATIVE = 1;

  /** Does again what was lost or failed. */
  static final int REPEAT = 2;

  static final int REBUILDS_CACHE = 4;
  static final int FAILS = 8;
  static final int FETCH_FAILS = 16;

  /** Must look up a migrated block, which delays its end. */
  static final int REFETCHES = 32;

  /** Ended early; its entry in the wheel is ignored. */
  static final int GONE = 64;

  final TimingWheel ends = new TimingWheel();

  private final IntStack unused = new IntStack();
  private int highestId;
  private TaskSet[] sets = new TaskSet[64];
  private Executor[] executors = new Executor[sets.length];
  private int[] partitions = new int[sets.length];
  private long[] launchMs = new long[sets.length];
  private byte[] flags = new byte[sets.length];

  /** The attempt has yet to be given its end in the wheel. */
  int open(TaskSet set, Executor executor, int partition, int initialFlags, long nowMs) {
    int id = unused.isEmpty() ? newId() : unused.pop();
    // A slot mostly goes from task to task of one set, and storing a reference is dear.
    if (sets[id] != set) {
      sets[id] = set;
    }
    if (executors[id] != executor) {
      executors[id] = executor;
    }
    partitions[id] = partition;
    launchMs[id] = nowMs;
    flags[id] = (byte) initialFlags;

    return id;
  }

  /** The same set's next task takes over the slot, and the ID. */
  void relaunch(int id, int partition, long nowMs, long endMs) {
    partitions[id] = partition;
    launchMs[id] = nowMs;
    ends.add(id, endMs);
  }

  void recycle(int id) {
    flags[id] = GONE;
    unused.push(id);
  }

  TaskSet set(int id) {
    return sets[id];
  }

  Executor executor(int id) {
    return executors[id];
  }

  int partition(int id) {
    return partitions[id];
  }

  long launchMs(int id) {
    return launchMs[id];
  }

  int flags(int id) {
    return flags[id];
  }

  void setFlags(int id, int value) {
    flags[id] = (byte) value;
  }

  /** The running attempts that match: a scan of all, for rare events only. */
  int[] matching(IntPredicate test) {
    return IntStream.rangeClosed(1, highestId)
        .filter(id -> (flags[id] & GONE) == 0 && test.test(id))
        .toArray();
  }

  private int newId() {
    if (++highestId == sets.length) {
      int capacity = 2 * sets.length;
      sets = Arrays.copyOf(sets, capacity);
      executors = Arrays.copyOf(executors, capacity);
      partitions = Arrays.copyOf(partitions, capacity);
      launchMs = Arrays.copyOf(launchMs, capacity);
      flags = Arrays.copyOf(flags, capacity);
    }
    return highestId;
  }
}
