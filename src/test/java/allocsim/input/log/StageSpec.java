package allocsim.input.log;

import java.util.List;

/**
 * A stage for {@link EventLogBuilder}. Its one RDD has the stage's ID unless told otherwise.
 *
 * @param map whether its tasks are shuffle map tasks, each of which writes {@code shuffleBytes}
 */
public record StageSpec(
    int id,
    int attempt,
    int tasks,
    List<Integer> parents,
    int rddId,
    boolean persisted,
    boolean map,
    long shuffleBytes) {

  public static StageSpec result(int id, int tasks, Integer... parents) {
    return new StageSpec(id, 0, tasks, List.of(parents), id, false, false, 0);
  }

  public static StageSpec map(int id, int tasks, long shuffleBytes, Integer... parents) {
    return new StageSpec(id, 0, tasks, List.of(parents), id, false, true, shuffleBytes);
  }

  /** A skipped stage has the RDD of the one that it stands for. */
  public StageSpec overRdd(int rdd) {
    return new StageSpec(id, attempt, tasks, parents, rdd, persisted, map, shuffleBytes);
  }

  public StageSpec cached() {
    return new StageSpec(id, attempt, tasks, parents, rddId, true, map, shuffleBytes);
  }

  /** Its next attempt, which runs only the missing tasks. */
  public StageSpec retry(int missing) {
    return new StageSpec(id, attempt + 1, missing, parents, rddId, persisted, map, shuffleBytes);
  }
}
