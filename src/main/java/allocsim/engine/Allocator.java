package allocsim.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Wakes the scaling policy when something has changed, shows it the run, and does as it says. */
final class Allocator implements Allocation, Snapshot {
  private final Simulation sim;
  private final EventQueue.Timer tick;
  private final int[] targets;
  private final long victimKey;
  private @Nullable ScalingPolicy policy;
  private long lastTickMs = -1;
  private boolean changed;
  private int peakTarget;

  Allocator(Simulation sim) {
    this.sim = sim;
    tick = sim.events.timer(EventQueue.Phase.POLICY, this::tick);
    targets = new int[sim.profiles];
    victimKey = sim.draws.key(Draws.Purpose.VICTIM);
  }

  /** Made on first use, when the rooms that it may look into all stand. */
  ScalingPolicy policy() {
    if (policy == null) {
      policy = sim.config.parts().scalingPolicy().apply(this);
    }
    return policy;
  }

  /** The starting target goes out before any event; the tick at 0 follows those events. */
  void start() {
    wakeBy(policy().schedule(0));
  }

  void onChange() {
    if (!changed) {
      changed = true;
      wakeBy(sim.nowMs());
    }
  }

  int peakTarget() {
    return peakTarget;
  }

  int target(int profile) {
    return targets[profile];
  }

  @Override
  public int target() {
    long sum = 0;
    for (int target : targets) {
      sum += target;
    }
    return (int) Math.min(sum, Integer.MAX_VALUE);
  }

  private void tick() {
    lastTickMs = sim.nowMs();
    changed = false;
    sim.demand.reportEveryTaskEnd();
    wakeBy(policy().schedule(lastTickMs));
  }

  private void wakeBy(long timeMs) {
    tick.setBy(Millis.roundUp(Math.max(timeMs, lastTickMs + 1), policy().periodMs()));
  }

  @Override
  public int profiles() {
    return sim.profiles;
  }

  @Override
  public int slots(int profile) {
    return sim.config.shapes().get(profile).slots();
  }

  @Override
  public long outstandingTasks(int profile) {
    return sim.demand.outstanding(profile);
  }

  @Override
  public int pendingSpeculativeTasks(int profile) {
    return sim.demand.pendingSpeculative(profile);
  }

  @Override
  public int registered(int profile) {
    return sim.pool.registered(profile);
  }

  @Override
  public int registered() {
    return sim.pool.registered.size();
  }

  @Override
  public int live(int profile) {
    return sim.pool.live[profile].size();
  }

  @Override
  public int decommissioning(int profile) {
    return sim.pool.decommissioning(profile);
  }

  @Override
  public int starting(int profile) {
    return sim.provisioner.starting(profile);
  }

  @Override
  public List<ExecutorView> idle(int profile) {
    List<Executor> idle = sim.pool.free[profile].copy();
    idle.removeIf(executor -> executor.running > 0);
    return inReleaseOrder(idle);
  }

  @Override
  public int timedOutCount(int profile) {
    return sim.monitor.timedOut[profile].size();
  }

  @Override
  public List<ExecutorView> timedOut(int profile) {
    return inReleaseOrder(sim.monitor.timedOut[profile].copy());
  }

  private List<ExecutorView> inReleaseOrder(List<Executor> executors) {
    ReleaseRule rule = sim.config.parts().releaseRule();
    executors.sort((first, second) -> rule.compare(first, second, victimKey));
    return new ArrayList<>(executors);
  }

  @Override
  public boolean holdsActiveShuffle(ExecutorView executor) {
    return sim.outputs.holdsActiveShuffle(sim.pool.get(executor.id()));
  }

  @Override
  public void setTarget(int profile, int target) {
    if (targets[profile] != target) {
      targets[profile] = target;
      peakTarget = Math.max(peakTarget, target);
      sim.provisioner.onTarget(profile);
    }
  }

  @Override
  public void release(ExecutorView view) {
    Executor executor = sim.pool.get(view.id());
    sim.tally.reached(Mechanism.RELEASE);
    if (!Decommissioner.start(sim, executor)) {
      sim.pool.kill(executor);
    }
  }

  @Override
  public void setHeldByMinimum(int profile, boolean held) {
    sim.monitor.setHeldByMinimum(profile, held);
  }

  @Override
  public void ignoreTaskEndsAbove(int profile, long outstandingTasks) {
    sim.demand.ignoreTaskEndsAbove(profile, outstandingTasks);
  }

  @Override
  public int running() {
    return sim.pool.working();
  }

  @Override
  public int maximumNeeded(double ratio) {
    int needed = 0;
    for (int profile = 0; profile < targets.length; profile++) {
      needed += need(profile, ratio);
    }
    return needed;
  }

  @Override
  public List<ExecutorView> executors() {
    return new ArrayList<>(sim.pool.registered.copy());
  }
}
