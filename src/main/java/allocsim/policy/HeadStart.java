package allocsim.policy;

import allocsim.engine.Cluster;
import allocsim.engine.ClusterManager;
import allocsim.engine.ExecutorView;

/** For services that boot the first executors' nodes before the application starts. */
public final class HeadStart implements ClusterManager {
  private final long headStartMs;
  private final ClusterManager later;
  private final Cluster cluster;
  private int booted;

  /** The first {@code booted} executors start sooner; {@code later} manages all the rest. */
  public HeadStart(int booted, long headStartMs, ClusterManager later, Cluster cluster) {
    this.booted = booted;
    this.headStartMs = headStartMs;
    this.later = later;
    this.cluster = cluster;
  }

  @Override
  public void onTarget(int profile, long nowMs) {
    later.onTarget(profile, nowMs);
  }

  @Override
  public void onRemoved(ExecutorView executor, long nowMs) {
    later.onRemoved(executor, nowMs);
  }

  @Override
  public long reconcile(long nowMs) {
    if (booted > 0 && cluster.target(0) > 0) {
      for (int i = Math.min(booted, cluster.target(0)); i > 0 && cluster.room() > 0; i--) {
        cluster.request(0, Cluster.ANY_HOST, Math.max(0, cluster.startupMs() - headStartMs));
      }
      booted = 0;
    }
    return later.reconcile(nowMs);
  }
}
