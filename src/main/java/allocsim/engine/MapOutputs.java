package allocsim.engine;

import allocsim.engine.SimulationConfig.ShuffleStorage;
import allocsim.workload.Stage;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who holds each map output. The outputs of one stage on one executor are a linked list through one
 * array, so that losing or moving them costs their number and no scan. Output that no job can read
 * again is kept as a total for each executor, until the driver's garbage collection frees it.
 */
final class MapOutputs {
  static final int[] NO_LINKS = {};

  /** How far back an executor's holdings are searched; a second one for a stage does no harm. */
  private static final int RECENT_HOLDINGS = 8;

  private static final int SPARE_ARRAYS = 4;

  /** Outputs of one stage on one executor. */
  static final class Holding {
    private StageRun stage;
    private Executor executor;
    private int placeInExecutor;
    private int newest;
    private int outputs;
    private long bytes;

    private Holding(StageRun stage, Executor executor) {
      this.stage = stage;
      this.executor = executor;
    }
  }

  /** The part of a stage's input that one executor serves. */
  record Share(Executor executor, long bytes) {}

  /** Stands for fallback storage, which never leaves and is never tracked. */
  final Executor fallbackStorage = new Executor(0, 0, Cluster.ANY_HOST, 0, 0);

  private final Simulation sim;
  private final SimulationConfig.Shuffle config;
  private final EventQueue.Timer cleanup;
  private final ExecutorSet uncleaned = new ExecutorSet(ExecutorSet.Kind.UNCLEANED);
  private final Deque<Holding> spareHoldings = new ArrayDeque<>();
  private final Deque<int[]> spareLinks = new ArrayDeque<>();

  /** For each leaving executor, when it last handed over output of each stage. */
  private final Map<Executor, Map<Integer, Long>> movedAtMs = new HashMap<>();

  MapOutputs(Simulation sim) {
    this.sim = sim;
    config = sim.config.shuffle();
    cleanup = sim.events.timer(this::clean);
  }

  void prepare(StageRun stage) {
    if (stage.output != null && stage.nextOutput.length == 0) {
      int[] spare = spareLinks.poll();
      int tasks = stage.spec.tasks();
      stage.nextOutput =
          spare != null && spare.length >= tasks && spare.length / 2 <= tasks
              ? spare
              : new int[tasks];
    }
  }

  void register(StageRun stage, int partition, Executor executor) {
    Holding holding = executor.lastHolding;
    if (holding == null || holding.stage != stage) {
      holding = holdingFor(stage, executor);
    }
    long bytes = bytes(stage, partition);
    stage.nextOutput[partition] = holding.newest;
    holding.newest = partition;
    holding.outputs++;
    holding.bytes += bytes;
    executor.shuffleBytes += bytes;
  }

  boolean holdsActiveShuffle(Executor executor) {
    for (int place = executor.holdings.size() - 1; place >= 0; place--) {
      if (sim.lineage.isListedByRunningJob(executor.holdings.get(place).stage.id)) {
        return true;
      }
    }
    return false;
  }

  /** Adds the host of each executor that holds at least this share of a stage's output. */
  void addHostsHolding(int stage, double share, BitSet hosts) {
    StageRun run = sim.dag.find(stage);
    if (run == null || run.output == null) {
      return;
    }
    // Where the size is not stated, each output counts the same.
    boolean sized = run.output.totalBytes() > 0;
    double total = sized ? (double) run.output.totalBytes() : run.spec.tasks();
    Map<Executor, Long> held = new HashMap<>();
    for (Holding holding : run.holdings) {
      held.merge(holding.executor, sized ? holding.bytes : holding.outputs, Long::sum);
    }
    held.forEach(
        (executor, amount) -> {
          if (amount / total >= share && executor != fallbackStorage) {
            hosts.set(executor.host);
          }
        });
  }

  /** Null where no executor serves any of the stage's input. */
  @Nullable Share busiestSource(Stage reader) {
    Map<Executor, Long> held = new HashMap<>();
    Share busiest = null;
    for (int parent : reader.parents()) {
      StageRun run = sim.dag.find(parent);
      for (Holding holding : run == null ? List.<Holding>of() : run.holdings) {
        long bytes = held.merge(holding.executor, holding.bytes, Long::sum);
        if (holding.executor != fallbackStorage && bytes > (busiest == null ? 0 : busiest.bytes)) {
          busiest = new Share(holding.executor, bytes);
        }
      }
    }
    return config.storage() == ShuffleStorage.REMOTE ? null : busiest;
  }

  /** The outputs that a leaving executor has on its own disk. */
  long storedOutputs(Executor executor) {
    long outputs = executor.unreachableOutputs;
    for (Holding holding : executor.holdings) {
      outputs += holding.outputs;
    }
    return config.storage() == ShuffleStorage.REMOTE ? 0 : outputs;
  }

  /** The size of the output that {@link #moveNext} would move. It must hold one. */
  long nextBytes(Executor executor) {
    if (executor.unreachableOutputs > 0) {
      return executor.unreachableBytes / executor.unreachableOutputs;
    }
    Holding holding = executor.holdings.get(0);
    return bytes(holding.stage, holding.newest);
  }

  /** Migrates one map output, needed or not, older shuffles first. */
  void moveNext(Executor from, Executor to) {
    long bytes = nextBytes(from);
    int shufflesBefore = to.holdings.size();
    boolean heldAny = to.holdsShuffle();
    from.shuffleBytes -= bytes;
    if (from.unreachableOutputs > 0) {
      addUnreachable(from, -1, -bytes);
      addUnreachable(to, 1, bytes);
      to.shuffleBytes += bytes;
    } else {
      Holding holding = from.holdings.get(0);
      int partition = holding.newest;
      holding.newest = holding.stage.nextOutput[partition];
      holding.bytes -= bytes;
      register(holding.stage, partition, to);
      movedAtMs.computeIfAbsent(from, key -> new HashMap<>()).put(holding.stage.id, sim.nowMs());
      if (--holding.outputs == 0) {
        detach(holding);
      }
    }
    if (!heldAny || to.holdings.size() > shufflesBefore) {
      sim.monitor.onNewShuffleReceived(to);
    }
  }

  void onExecutorRemoved(Executor executor, boolean withNode) {
    Map<Integer, Long> moved = Objects.requireNonNullElse(movedAtMs.remove(executor), Map.of());
    if (config.storage() == ShuffleStorage.REMOTE
        || (config.storage() == ShuffleStorage.SERVICE && !withNode)) {
      return;
    }
    Set<Integer> lost = new HashSet<>();
    while (!executor.holdings.isEmpty()) {
      Holding holding = executor.holdings.get(executor.holdings.size() - 1);
      lost.add(holding.stage.id);
      for (; holding.outputs > 0; holding.outputs--) {
        sim.faults.onOutputLost(holding.stage, holding.newest);
        holding.newest = holding.stage.nextOutput[holding.newest];
      }
      holding.bytes = 0;
      detach(holding);
    }
    if (!lost.isEmpty() || !moved.isEmpty()) {
      sim.faults.onSourceGone(lost, moved);
    }
  }

  void onUnreachable(StageRun stage) {
    for (Holding holding : stage.holdings) {
      if (holding.outputs > 0) {
        addUnreachable(holding.executor, holding.outputs, holding.bytes);
        detach(holding);
        sim.monitor.onShuffleUnreachable(holding.executor);
      }
      spareHoldings.push(holding);
    }
    stage.holdings.clear();
    if (stage.nextOutput.length > 0) {
      if (spareLinks.size() == SPARE_ARRAYS) {
        spareLinks.poll();
      }
      spareLinks.add(stage.nextOutput);
      stage.nextOutput = NO_LINKS;
      cleanup.setBy(Millis.roundUp(sim.nowMs() + 1, config.cleanupIntervalMs()));
    }
  }

  private void addUnreachable(Executor executor, long outputs, long bytes) {
    executor.unreachableOutputs += outputs;
    executor.unreachableBytes += bytes;
    uncleaned.add(executor);
  }

  private void clean() {
    while (uncleaned.size() > 0) {
      Executor executor = uncleaned.get(uncleaned.size() - 1);
      uncleaned.remove(executor);
      executor.shuffleBytes -= executor.unreachableBytes;
      executor.unreachableBytes = 0;
      executor.unreachableOutputs = 0;
      sim.monitor.review(executor);
    }
    sim.monitor.onJobEndOrCleanup();
  }

  private Holding holdingFor(StageRun stage, Executor executor) {
    List<Holding> held = executor.holdings;
    for (int place = held.size() - 1;
        place >= Math.max(0, held.size() - RECENT_HOLDINGS);
        place--) {
      if (held.get(place).stage == stage) {
        executor.lastHolding = held.get(place);
        return held.get(place);
      }
    }
    Holding holding = spareHoldings.isEmpty() ? new Holding(stage, executor) : spareHoldings.pop();
    holding.stage = stage;
    holding.executor = executor;
    holding.placeInExecutor = held.size();
    holding.outputs = 0;
    holding.bytes = 0;
    held.add(holding);
    stage.holdings.add(holding);
    executor.lastHolding = holding;
    return holding;
  }

  /** Its stage keeps it, empty, until the stage is unreachable. */
  private static void detach(Holding holding) {
    List<Holding> held = holding.executor.holdings;
    Holding last = held.remove(held.size() - 1);
    if (last != holding) {
      last.placeInExecutor = holding.placeInExecutor;
      held.set(last.placeInExecutor, last);
    }
    holding.executor.lastHolding = null;
  }

  private static long bytes(StageRun stage, int partition) {
    return Objects.requireNonNull(stage.output).bytes(partition);
  }
}
