package allocsim.engine;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts a map stage's finished tasks by executor, for the offer filter. */
final class SkewedExecutors {
  private final OfferFilter filter;
  private final Simulation sim;
  private final Map<Executor, Integer> finished = new HashMap<>();
  private int total;

  private SkewedExecutors(OfferFilter filter, Simulation sim) {
    this.filter = filter;
    this.sim = sim;
  }

  static @Nullable SkewedExecutors of(TaskSet set, Simulation sim) {
    OfferFilter filter = sim.config.parts().offerFilter();
    return filter == null || set.stage.output == null ? null : new SkewedExecutors(filter, sim);
  }

  void onTaskFinished(Executor executor) {
    finished.merge(executor, 1, Integer::sum);
    total++;
  }

  boolean excludes(Executor executor) {
    int count = finished.getOrDefault(executor, 0);
    int executors = sim.pool.live[executor.profile].size();
    if (count < filter.threshold(total, executors)) {
      return false;
    }
    int ahead = 0;
    for (Map.Entry<Executor, Integer> other : finished.entrySet()) {
      int order =
          other.getValue() != count ? other.getValue() - count : executor.id - other.getKey().id;
      ahead += order > 0 && other.getKey().isLive() ? 1 : 0;
    }
    // One executor always stays in, or the stage could never end.
    boolean excluded = ahead < Math.min(filter.maxExcluded(executors), executors - 1);
    if (excluded) {
      sim.tally.reached(Mechanism.SKEW_EXCLUSION);
    }
    return excluded;
  }
}
