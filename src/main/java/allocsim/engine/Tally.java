package allocsim.engine;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** A run's counters. */
final class Tally {
  final TaskWaits taskWaits = new TaskWaits();
  long tasksSucceeded;
  long taskFailures;
  long recomputedTasks;
  long speculativeCopies;
  long fetchFailures;
  long stageRetries;
  long executorsLost;
  long migratedBytes;
  long spilledBytes;
  long evictedBlocks;

  private final Set<Mechanism> mechanisms = EnumSet.noneOf(Mechanism.class);

  void reached(Mechanism mechanism) {
    mechanisms.add(mechanism);
  }

  Set<Mechanism> mechanisms() {
    return Collections.unmodifiableSet(mechanisms);
  }

  Outcome.Counts counts() {
    return new Outcome.Counts(
        tasksSucceeded,
        taskFailures,
        recomputedTasks,
        speculativeCopies,
        fetchFailures,
        stageRetries,
        executorsLost,
        migratedBytes,
        spilledBytes,
        evictedBlocks);
  }
}
