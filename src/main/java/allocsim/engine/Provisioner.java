package allocsim.engine;

import allocsim.engine.Draws.Purpose;
import allocsim.engine.Executor.Phase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cluster: calls its manager, and carries each request through start-up to registration. */
final class Provisioner implements Cluster {

  private final Simulation sim;
  private final SimulationConfig.Startup startup;
  private final EventQueue.Timer reconcile;
  private final SharedWork startups;
  private final List<Map<Executor, SharedWork.Entry>> starting = new ArrayList<>();
  private final IntStack[] newestIds;
  private final long jitterKey;
  private final double level;
  private @Nullable ClusterManager manager;

  Provisioner(Simulation sim) {
    this.sim = sim;
    startup = sim.config.startup();
    reconcile = sim.events.timer(EventQueue.Phase.CLUSTER, this::reconcile);
    startups = new SharedWork(sim.events, startup.meanMs(), startup.contentionMs(), this::register);
    jitterKey = sim.draws.key(Purpose.STARTUP);
    level = sim.draws.level(Purpose.STARTUP_LEVEL, startup.uncertainty());
    newestIds = new IntStack[sim.profiles];
    for (int profile = 0; profile < sim.profiles; profile++) {
      starting.add(new LinkedHashMap<>());
      newestIds[profile] = new IntStack();
    }
  }

  /** The cluster is ready: its manager learns the targets sent so far. */
  void start() {
    manager = sim.config.parts().clusterManager().apply(this);
    for (int profile = 0; profile < sim.profiles; profile++) {
      if (target(profile) > 0) {
        onTarget(profile);
      }
    }
    reconcile();
  }

  void onTarget(int profile) {
    if (manager != null) {
      manager.onTarget(profile, sim.nowMs());
      onChange();
    }
  }

  void onRemoved(Executor executor) {
    Objects.requireNonNull(manager).onRemoved(executor, sim.nowMs());
  }

  void onChange() {
    reconcile.setBy(sim.nowMs());
  }

  private void reconcile() {
    long wakeMs = Objects.requireNonNull(manager).reconcile(sim.nowMs());
    reconcile.setTo(Math.max(wakeMs, sim.nowMs() + 1));
    if (granted() >= startup.capacity() && sim.allocator.target() > granted()) {
      sim.tally.reached(Mechanism.CAPACITY);
    }
  }

  @Override
  public int profiles() {
    return sim.profiles;
  }

  @Override
  public int target(int profile) {
    return sim.allocator.target(profile);
  }

  @Override
  public int starting(int profile) {
    return starting.get(profile).size();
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
  public int room() {
    return sim.isOver() ? 0 : startup.capacity() - granted();
  }

  private int granted() {
    int granted = startups.size();
    for (int profile = 0; profile < sim.profiles; profile++) {
      granted += live(profile) + decommissioning(profile);
    }
    return granted;
  }

  @Override
  public long startupMs() {
    return startup.meanMs();
  }

  @Override
  public ExecutorView request(int profile, int host, long startupMs) {
    int limit = sim.config.limits().maxExecutors();
    if (granted() >= limit) {
      sim.end(
          Outcome.Status.FAILED,
          "It asks for more than " + limit + " executors at once, the simulator's limit.");
    }
    Executor executor = sim.pool.create(profile, host);
    // A start that is quicker than usual, as from a warm pool, varies less too.
    double share = startupMs < startup.meanMs() ? (double) startupMs / startup.meanMs() : 1;
    double jitterMs = (2 * Draws.unit(jitterKey, executor.id) - 1) * startup.jitterMs() * share;
    double aloneMs = Math.max(0, Math.rint((startupMs + jitterMs) * level));
    starting.get(profile).put(executor, startups.start(executor, aloneMs));
    newestIds[profile].push(executor.id);
    return executor;
  }

  @Override
  public List<ExecutorView> startingExecutors(int profile) {
    return new ArrayList<>(starting.get(profile).keySet());
  }

  @Override
  public void cancel(ExecutorView view) {
    Executor executor = sim.pool.get(view.id());
    startups.cancel(Objects.requireNonNull(starting.get(executor.profile).remove(executor)));
    sim.pool.close(executor);
    sim.allocator.onChange();
  }

  @Override
  public void cancelNewest(int profile) {
    Executor newest;
    do {
      newest = sim.pool.get(newestIds[profile].pop());
    } while (newest.phase != Phase.STARTING);
    cancel(newest);
  }

  private void register(Executor executor) {
    starting.get(executor.profile).remove(executor);
    sim.pool.register(executor);
  }
}
