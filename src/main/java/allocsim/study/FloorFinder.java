package allocsim.study;

import java.util.ArrayList;
import allocsim.engine.CriticalPath;
import allocsim.engine.ExecutorState;
import allocsim.result.Floors;
import java.util.List;
import java.util.Map;
import allocsim.engine.Outcome;
import java.util.Set;
import allocsim.engine.SimulationConfig;
/** The least that a workload can take and cost on its executors' shape, whatever the policy. */
final class FloorFinder {
  private FloorFinder() {}

  /** Bills a run that lasts the critical path, on executors that are full from request to release. */
  static Floors find(Simulator.Setup setup, long seed) {
    SimulationConfig config = setup.plan().config();
    CriticalPath path = CriticalPath.of(setup.workload(), config, seed);
    List<Outcome.ExecutorLife> lives = new ArrayList<>();
    long totalMs = 0;
    for (int profile = 0; profile < config.shapes().size(); profile++) {
      long busyMs = path.taskMs().get(profile) / config.shapes().get(profile).slots();
      if (busyMs > 0) {
        lives.add(new Outcome.ExecutorLife(lives.size() + 1, profile, lives.size(), 0, 0, busyMs));
        totalMs += busyMs;
      }
    }
    Bill bill =
        setup.plan().bill(
            new Outcome(Outcome.Status.COMPLETED, null, path.durationMs(), path.durationMs(), totalMs, Map.of(ExecutorState.BUSY, totalMs),
                lives.size(), lives.size(), new Outcome.Counts(0, 0, 0, 0, 0, 0, 0, 0, 0, 0), lives, List.of(), new Outcome.Percentiles(0, 0, 0, 0), Set.of()));
    return new Floors(Statistics.seconds(path.durationMs()), Sample.usage(bill).coreHours(), Sample.cost(bill));
  }
}
