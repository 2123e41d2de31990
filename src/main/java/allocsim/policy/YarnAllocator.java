package allocsim.policy;

import allocsim.engine.Cluster;
import allocsim.engine.ClusterManager;
import allocsim.engine.ExecutorView;
import allocsim.engine.Millis;

/**
 * Spark's YarnAllocator. One heartbeat asks for all that is missing and a later one brings the
 * grants. A request that is not yet granted lapses as soon as the target falls, but a granted container starts whatever happens.
 */
public final class YarnAllocator implements ClusterManager {
  /**
   * The application master's timing.
   *
   * @param initialIntervalMs the first wait for a grant; it doubles up to the heartbeat interval
   * @param polls false where the start-up time includes the wait for heartbeats
   */
  public record Config(long heartbeatMs, long initialIntervalMs,  boolean polls) {}

  private final Config config;
  
  private final Placement placement;
  private final Shortfall shortfall;
  private final int[] asked;
  private long nextBeatMs;
  private long intervalMs;
  private long earliestWakeMs;
  

  public YarnAllocator(Config config, Placement placement, Cluster cluster) {
    this.config = config;
    
    this.placement = placement;
    shortfall = new Shortfall(cluster, placement);
    asked = new int[cluster.profiles()];
    intervalMs = config.initialIntervalMs();
  }

  @Override
  public void onTarget(int profile, long nowMs) {
    intervalMs = config.initialIntervalMs();
    nextBeatMs = Math.max(nowMs, earliestWakeMs);
  }

  @Override
  public void onRemoved(ExecutorView executor, long nowMs) {
    placement.free(executor);
  }

  @Override
  public long reconcile(long nowMs) {
    if (!config.polls()) {
 for (int profile = 0; profile < asked.length; profile++) { shortfall.start(profile, Integer.MAX_VALUE, nowMs); }
      return Millis.NEVER;
    }
    skipIdleBeats(nowMs);
    if (nowMs == nextBeatMs) {
      beat(nowMs);
    }
    return shortfall.canStartAny() ? nextBeatMs : Millis.NEVER;
  }

  private void beat(long nowMs) {
    boolean active = false;
    for (int profile = 0; profile < asked.length; profile++) {
      active |= shortfall.missing(profile) > 0;
      shortfall.start(profile, asked[profile], nowMs);
      asked[profile] = Math.max(0, shortfall.missing(profile));
    }
    if (active) {
      earliestWakeMs =
          Millis.plus(nowMs, Math.min(config.initialIntervalMs(), config.heartbeatMs()));
    }
    advance();
  }

  

  private void advance() {
    long waitMs = isWaiting() ? Math.min(intervalMs, config.heartbeatMs()) : config.heartbeatMs();
    intervalMs = isWaiting() ? Millis.plus(waitMs, waitMs) : config.initialIntervalMs();
    nextBeatMs = Millis.plus(nextBeatMs, waitMs);
  }

  private boolean isWaiting() {
    for (int count : asked) {
      if (count > 0) {
        return true;
      }
    }
    return false;
  }

  /** Heartbeats that could grant nothing were not woken for, but they still set the phase. */
  private void skipIdleBeats(long nowMs) {
    while (nextBeatMs < nowMs && isWaiting() && intervalMs < config.heartbeatMs()) {
      advance();
    }
    if (nextBeatMs < nowMs) {
      nextBeatMs =
          Millis.plus(nextBeatMs, Millis.roundUp(nowMs - nextBeatMs, config.heartbeatMs()));
    }
  }
}
