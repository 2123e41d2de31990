package allocsim.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a search covered and found. */
public final class Tuning {
  private final Objective objective;
  private final int candidates;
  private final long simulations;
  private final boolean exhaustive;
  private final @Nullable Double impliedSlowdownPercent;
  private final List<Pick> picks;

  public Tuning(
      Objective objective,
      int candidates,
      long simulations,
      boolean exhaustive,
      @Nullable Double impliedSlowdownPercent,
      List<Pick> picks) {
    this.impliedSlowdownPercent = impliedSlowdownPercent;
    this.objective = objective;
    this.candidates = candidates;
    this.simulations = simulations;
    this.exhaustive = exhaustive;
    this.picks = List.copyOf(picks);
  }

  public Objective objective() {
    return objective;
  }

  /** The sets of settings that were tried. The results hold the notable ones. */
  public int candidates() {
    return candidates;
  }

  /** The runs that this took. */
  public long simulations() {
    return simulations;
  }

  /** Whether every point of the space was tried. */
  public boolean exhaustive() {
    return exhaustive;
  }

  /** The slowdown that the search allowed because it was given no goal; else null. */
  public @Nullable Double impliedSlowdownPercent() {
    return impliedSlowdownPercent;
  }

  /** Without a goal: the cheapest, the knee and the fastest. Else empty. */
  public List<Pick> picks() {
    return picks;
  }
}
