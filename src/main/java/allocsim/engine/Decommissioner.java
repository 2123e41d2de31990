package allocsim.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One executor's graceful exit, as Spark's BlockManagerDecommissioner does it. A periodic scan
 * queues what the executor holds; it exits after a scan that began with no task running and found
 * no shuffle data left, once its cached blocks are copied too.
 */
final class Decommissioner {
  private static final long EXIT_CHECK_MS = 1000;

  private final Simulation sim;
  private final SimulationConfig.Decommissioning config;
  private final Executor executor;
  private final EventQueue.Timer timer;
  private final long startMs;
  private final long peerKey;
  private final List<Executor> peers = new ArrayList<>();
  private long nextScanMs;
  private long copiedUntilMs;
  private double creditBytes;
  private long queuedOutputs;
  private boolean copyingBlocks;
  private boolean scanFoundNothing;
  private int turn;

  private Decommissioner(
      Simulation sim, SimulationConfig.Decommissioning config, Executor executor) {
    this.sim = sim;
    this.config = config;
    this.executor = executor;
    startMs = sim.nowMs();
    nextScanMs = config.migrateShuffle() || config.migrateCache() ? startMs : Millis.NEVER;
    scanFoundNothing = nextScanMs == Millis.NEVER;
    peerKey = Draws.hash(sim.draws.key(Draws.Purpose.PEER), executor.id);
    timer = sim.events.timer(this::step);
  }

  /** Returns false, having done nothing, where decommissioning is off. */
  static boolean start(Simulation sim, Executor executor) {
    SimulationConfig.Decommissioning config = sim.config.decommissioning();
    if (config == null) {
      return false;
    }
    sim.tally.reached(Mechanism.DECOMMISSION);
    sim.pool.markDecommissioning(executor);
    executor.expectedKillMs = Millis.plus(sim.nowMs(), config.killIntervalMs());
    // The first scan follows the whole tick, so those chosen together send nothing to each other.
    new Decommissioner(sim, config, executor).timer.setTo(sim.nowMs());
    for (TaskSet set : executor.running > 0 ? sim.dag.activeSets() : Set.<TaskSet>of()) {
      if (set.speculator != null) {
        set.speculator.onDecommission();
      }
    }
    return true;
  }

  private void step() {
    if (executor.phase != Executor.Phase.DECOMMISSIONING) {
      return;
    }
    long nowMs = sim.nowMs();
    long sinceStartMs = nowMs - startMs;
    copy();
    if (nowMs >= nextScanMs) {
      scan();
    }
    boolean checksNow = sinceStartMs > 0 && sinceStartMs % EXIT_CHECK_MS == 0;
    if (sinceStartMs >= config.forceKillMs()
        || (checksNow && scanFoundNothing && !copyingBlocks && executor.running == 0)) {
      sim.pool.remove(executor, false);
      return;
    }
    long nextMs = Math.min(nextScanMs, Millis.plus(startMs, config.forceKillMs()));
    if (scanFoundNothing || queuedOutputs > 0 || copyingBlocks) {
      nextMs = Math.min(nextMs, startMs + Millis.roundUp(sinceStartMs + 1, EXIT_CHECK_MS));
    }
    timer.setTo(nextMs);
  }

  /** With nowhere to send them, blocks count as done, and are lost at the exit. */
  private void scan() {
    nextScanMs = Millis.plus(sim.nowMs(), Math.max(1, config.scanIntervalMs()));
    queuedOutputs = config.migrateShuffle() ? sim.outputs.storedOutputs(executor) : 0;
    copyingBlocks = config.migrateCache() && !executor.blocks.isEmpty();
    if (queuedOutputs > 0 || copyingBlocks) {
      choosePeers();
    }
    scanFoundNothing = queuedOutputs == 0 && executor.running == 0;
  }

  private void choosePeers() {
    peers.clear();
    int candidates = 0;
    for (ExecutorSet live : sim.pool.live) {
      candidates += live.size();
    }
    // The live sets are in no meaningful order, so a run from a random place is a fair sample.
    int first = Draws.below(peerKey, sim.nowMs(), candidates);
    for (int index = 0; index < Math.min(candidates, config.maxPeers()); index++) {
      peers.add(liveAt((first + index) % candidates));
    }
    if (peers.isEmpty()) {
      copyingBlocks = false;
      queuedOutputs = config.fallbackStorage() ? queuedOutputs : 0;
    }
  }

  private Executor liveAt(int place) {
    int rest = place;
    int profile = 0;
    for (; rest >= sim.pool.live[profile].size(); profile++) {
      rest -= sim.pool.live[profile].size();
    }
    return sim.pool.live[profile].get(rest);
  }

  /** Moves whole outputs and blocks, as far as the time since the last step pays for them. */
  private void copy() {
    creditBytes += config.bytesPerSecond() * ((sim.nowMs() - copiedUntilMs) / 1000.0);
    copiedUntilMs = sim.nowMs();
    if (queuedOutputs > 0 || copyingBlocks) {
      if (peers.removeIf(peer -> !peer.isLive()) && peers.isEmpty()) {
        choosePeers();
      }
      copyOutputs();
      copyBlocks();
      peers.forEach(sim.monitor::review);
    }
    if (queuedOutputs == 0 && !copyingBlocks) {
      creditBytes = 0;
    }
  }

  private void copyOutputs() {
    int receivers = peers.size() + (config.fallbackStorage() ? 1 : 0);
    while (queuedOutputs > 0 && executor.holdsShuffle() && spend(sim.outputs.nextBytes(executor))) {
      turn = (turn + 1) % receivers;
      sim.outputs.moveNext(
          executor, turn < peers.size() ? peers.get(turn) : sim.outputs.fallbackStorage);
      queuedOutputs--;
    }
    if (!executor.holdsShuffle()) {
      queuedOutputs = 0;
    }
  }

  private void copyBlocks() {
    while (copyingBlocks && !executor.blocks.isEmpty() && spend(sim.cache.nextBytes(executor))) {
      turn = (turn + 1) % peers.size();
      sim.cache.moveNext(executor, peers.get(turn));
    }
    copyingBlocks &= !executor.blocks.isEmpty();
  }

  private boolean spend(long bytes) {
    sim.tally.reached(Mechanism.MIGRATION);
    if ((double) bytes > creditBytes) {
      return false;
    }
    creditBytes -= (double) bytes;
    sim.tally.migratedBytes += bytes;
    return true;
  }
}
