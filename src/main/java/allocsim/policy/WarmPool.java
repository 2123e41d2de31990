package allocsim.policy;

import allocsim.engine.Cluster;
import allocsim.engine.ExecutorView;
import java.util.BitSet;

/**
 * Workers that are already up, and so answer quickly. They are the hosts numbered from 0, by which
 * the bill knows them, and they have the default profile's size.
 */
public final class WarmPool implements Placement {
  private final int workers;
  private final long warmStartupMs;
  private final BitSet taken = new BitSet();
  private int nextColdHost;

  public WarmPool(int workers, long warmStartupMs) {
    this.workers = workers;
    this.warmStartupMs = warmStartupMs;
    nextColdHost = workers;
  }

  @Override
  public void start(Cluster cluster, int profile, long nowMs) {
    int worker = taken.nextClearBit(0);
    if (profile == 0 && worker < workers) {
      taken.set(worker);
      cluster.request(profile, worker, warmStartupMs);
    } else {
      cluster.request(profile, nextColdHost++, cluster.startupMs());
    }
  }

  @Override
  public void free(ExecutorView executor) {
    taken.clear(executor.host());
  }
}
