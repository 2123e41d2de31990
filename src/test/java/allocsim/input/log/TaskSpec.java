package allocsim.input.log;

/**
 * A task attempt for {@link EventLogBuilder}.
 *
 * @param reason as Spark names it, such as {@code Success} or {@code TaskKilled}
 */
public record TaskSpec(
    long taskId,
    StageSpec stage,
    int index,
    String executor,
    long launchMs,
    long finishMs,
    long deserializeMs,
    String reason) {

  public TaskSpec endingIn(String otherReason) {
    return new TaskSpec(
        taskId, stage, index, executor, launchMs, finishMs, deserializeMs, otherReason);
  }

  public TaskSpec deserializing(long ms) {
    return new TaskSpec(taskId, stage, index, executor, launchMs, finishMs, ms, reason);
  }
}
