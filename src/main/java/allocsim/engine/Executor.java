package allocsim.engine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One executor's state, from its request to its removal. Each room keeps its own fields here. */
final class Executor extends IndexedHeap.Node implements ExecutorView {
  /** Where it is in its life. */
  enum Phase {
    STARTING,
    LIVE,
    DECOMMISSIONING,
    KILLED,
    REMOVED
  }

  final int id;
  final int profile;
  final int host;
  final int slots;
  final long requestedMs;
  Phase phase = Phase.STARTING;
  int running;
  int repeating;

  // ExecutorPool
  ExecutorState state = ExecutorState.STARTING;
  boolean working;
  long registeredMs = Millis.NEVER;
  long removedMs = Millis.NEVER;
  long idleSinceMs;
  final int[] places = ExecutorSet.noPlaces();

  // ExecutorMonitor, in whose heap its key is its deadline

  long receivedInEpoch = -1;

  // MapOutputs
  final List<MapOutputs.Holding> holdings = new ArrayList<>();
  MapOutputs.@Nullable Holding lastHolding;
  long shuffleBytes;
  long unreachableOutputs;
  long unreachableBytes;

  // CacheBlocks: least recently used first.
  final Set<CacheBlocks.Block> blocks = new LinkedHashSet<>();
  int pinningBlocks;
  long cachedBytes;
  long cachedMemoryBytes;
  long executionBytes;

  // Decommissioner
  long expectedKillMs = Millis.NEVER;

  // Warmups and TaskDurations
  boolean warm;
  long stageWarmAtMs;
  long newestSet = -1;
  double servingUntilMs;

  Executor(int id, int profile, int host, int slots, long requestedMs) {
    this.id = id;
    this.profile = profile;
    this.host = host;
    this.slots = slots;
    this.requestedMs = requestedMs;
  }

  boolean isLive() {
    return phase == Phase.LIVE;
  }

  boolean hasFreeSlot() {
    return running < slots && isLive();
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public int profile() {
    return profile;
  }

  @Override
  public int host() {
    return host;
  }

  @Override
  public long requestedMs() {
    return requestedMs;
  }

  @Override
  public int runningTasks() {
    return running;
  }

  @Override
  public long idleSinceMs() {
    return idleSinceMs;
  }

  @Override
  public boolean holdsShuffle() {
    return unreachableOutputs > 0 || !holdings.isEmpty();
  }

  @Override
  public long shuffleBytes() {
    return shuffleBytes;
  }

  @Override
  public boolean holdsCache() {
    return pinningBlocks > 0;
  }

  @Override
  public long cachedBytes() {
    return cachedBytes;
  }
}
