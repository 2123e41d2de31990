package allocsim.policy;

import allocsim.engine.Cluster;
import allocsim.engine.ExecutorView;
import java.util.List;

/** A cluster manager's view of what the target lacks, and its two ways of acting on that. */
final class Shortfall {
  private final Cluster cluster;
  private final Placement placement;

  Shortfall(Cluster cluster, Placement placement) {
    this.cluster = cluster;
    this.placement = placement;
  }

  /** Negative for a surplus. A decommissioning executor fills its place until it exits. */
  int missing(int profile) {
    return cluster.target(profile)
        - cluster.live(profile)
        - cluster.starting(profile)
        - cluster.decommissioning(profile);
  }

  boolean canStart(int profile) {
    return missing(profile) > 0 && cluster.room() > 0 && placement.hasRoom(profile);
  }

  boolean canStartAny() {
    for (int profile = 0; profile < cluster.profiles(); profile++) {
      if (canStart(profile)) {
        return true;
      }
    }
    return false;
  }

  /** Starts up to this many, and returns how many it did. */
  int start(int profile, int most, long nowMs) {
    int started = 0;
    while (started < most && canStart(profile)) {
      placement.start(cluster, profile, nowMs);
      started++;
    }
    return started;
  }

  void cancel(ExecutorView executor) {
    cluster.cancel(executor);
    placement.free(executor);
  }

  /** Cancels the newest surplus requests, among those made after this time. */
  void cancelNewerThan(int profile, long requestedMs) {
    List<ExecutorView> starting = cluster.startingExecutors(profile);
    for (int i = starting.size() - 1;
        i >= 0 && missing(profile) < 0 && starting.get(i).requestedMs() > requestedMs;
        i--) {
      cancel(starting.get(i));
    }
  }

  boolean hasSurplusRequests(int profile) {
    return missing(profile) < 0 && cluster.starting(profile) > 0;
  }
}
