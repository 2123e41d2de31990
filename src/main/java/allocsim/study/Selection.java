package allocsim.study;

import allocsim.engine.Draws;
import allocsim.result.Objective;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among the judged candidates: the best, with the fewest changes, that holds on fresh
 * seeds.
 */
final class Selection {
  static final int CONFIRMING_RUNS = 20;

  /** A gain below this share of the cost or the duration is not worth another setting. */
  static final double NOISE = 0.005;

  private static final int MOST_CONFIRMATIONS = 6;

  /**
   * The candidate to recommend.
   *
   * @param confirmedRuns 0 where chance plays no part, and where the goals did not hold
   * @param doubtful whether it missed the goals on fresh seeds
   */
  record Choice(Candidate candidate, int confirmedRuns, boolean doubtful) {}

  private final Candidates judged;
  private final SearchSpace space;
  private final Objective objective;
  private final int runs;
  private final long seed;

  Selection(Candidates judged, SearchSpace space, Objective objective, int runs, long seed) {
    this.judged = judged;
    this.space = space;
    this.objective = objective;
    this.runs = runs;
    this.seed = seed;
  }

  /** Empty where nothing meets the goals. */
  Optional<Choice> choose() {
    Candidate best = judged.best(Candidate.order(objective, 0));
    if (!best.feasible()) {
      return Optional.empty();
    }
    Candidate first = simplest(best, any -> true);
    int confirming = Math.max(runs, CONFIRMING_RUNS);
    Candidates fresh = judged.onSeed(Draws.hash(seed, 1), confirming);
    Candidate next = first;
    for (int attempt = 1; next != null; attempt++) {
      Candidate again = fresh.get(next.conf());
      if (again.feasible()) {
        boolean chance = again.trials().stream().anyMatch(trial -> trial.runs().differ());
        return Optional.of(new Choice(next, chance ? confirming : 0, false));
      }
      // What it lacked on fresh seeds, the next must have to spare.
      double needed = next.miss() - Math.min(again.miss(), 0.01 * attempt);
      next =
          attempt == MOST_CONFIRMATIONS
              ? null
              : safer(best, each -> each.miss() <= needed && !fresh.has(each.conf()));
    }
    return Optional.of(new Choice(first, 0, true));
  }

  /**
   * A sweep of single runs is judged as compare judges it, so safety may cost no more than noise.
   */
  private @Nullable Candidate safer(Candidate best, Predicate<Candidate> allowed) {
    Predicate<Candidate> wanted = allowed.and(each -> runs > 1 || near(each, best));
    return judged.all().stream()
        .filter(wanted)
        .min(Candidate.order(objective))
        .map(each -> simplest(each, wanted))
        .orElse(null);
  }

  private boolean near(Candidate candidate, Candidate best) {
    return candidate.feasible()
        && candidate.value(objective) <= best.value(objective) * (1 + NOISE);
  }

  private Candidate simplest(Candidate best, Predicate<Candidate> allowed) {
    Predicate<Candidate> asGood = allowed.and(each -> near(each, best));
    Candidate pruned = best;
    for (String key : best.conf().keySet()) {
      if (pruned.conf().containsKey(key)) {
        pruned = space.without(pruned.conf(), key).map(judged::get).filter(asGood).orElse(pruned);
      }
    }
    // Where speed is the aim, a gain within the noise is not worth money either.
    Comparator<Candidate> fewest = Comparator.comparingInt(each -> each.conf().size());
    Comparator<Candidate> cheapest = Candidate.order(Objective.COST);
    Candidate leanest = judged.all().stream().filter(asGood).min(cheapest).orElse(pruned);
    return judged.all().stream()
        .filter(asGood.and(each -> each.cost() <= leanest.cost() * (1 + NOISE)))
        .min(fewest.thenComparing(cheapest))
        .orElse(pruned);
  }
}
