package allocsim.policy;

import allocsim.engine.Cluster;
import allocsim.engine.ExecutorView;

/** Where a cluster manager's executors go, which decides whether and how soon they start. */
public interface Placement {
  /** There is always room, and every start-up takes the usual time. */
  Placement ANYWHERE = new Placement() {};

  default boolean hasRoom(int profile) {
    return true;
  }

  /** Requests one executor. There must be room for it. */
  default void start(Cluster cluster, int profile, long nowMs) {
    cluster.request(profile, Cluster.ANY_HOST, cluster.startupMs());
  }

  /** The executor was removed or cancelled. */
  default void free(ExecutorView executor) {}
}
