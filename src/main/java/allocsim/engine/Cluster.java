package allocsim.engine;

import java.util.List;

/** What a cluster manager sees and commands. */
public interface Cluster {
  /** Leaves the choice of a host to the locality settings. */
  int ANY_HOST = -1;

  int profiles();

  int target(int profile);

  /** Requested executors that have not registered yet. */
  int starting(int profile);

  /** Registered executors that are not leaving. */
  int live(int profile);

  int decommissioning(int profile);

  /** How many more executors the cluster's capacity allows, over all profiles. */
  int room();

  /** The configured mean start-up time. */
  long startupMs();

  /**
   * Starts an executor, which registers after {@code startupMs} with jitter and contention applied.
   * It is provisioned from now on.
   */
  ExecutorView request(int profile, int host, long startupMs);

  /** The profile's starting executors, oldest first. A copy. */
  List<ExecutorView> startingExecutors(int profile);

  /** Gives up an executor that has not registered yet. */
  void cancel(ExecutorView executor);

  /** Cancels the newest of the profile's starting executors. */
  void cancelNewest(int profile);
}
