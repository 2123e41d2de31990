package allocsim.result;

/** What a simulation counts. */
public enum Count {
  /** Reruns count again. */
  TASKS_SUCCEEDED("tasksSucceeded"),
  TASK_FAILURES("taskFailures"),
  /** Map tasks run again, and tasks that rebuilt a lost cached block. */
  RECOMPUTED_TASKS("recomputedTasks"),
  SPECULATIVE_COPIES("speculativeCopies"),
  FETCH_FAILURES("fetchFailures"),
  STAGE_RETRIES("stageRetries"),
  EXECUTORS_LOST("executorsLost"),
  MIGRATED_BYTES("migratedBytes"),
  SPILLED_BYTES("spilledBytes"),
  EVICTED_BLOCKS("evictedBlocks");

  private final String key;

  Count(String key) {
    this.key = key;
  }

  /** The name of its field in a result. */
  public String key() {
    return key;
  }
}
