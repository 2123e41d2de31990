package allocsim.result;

import java.util.List;

/** What a search covered and found. */
public final class Tuning {
  private final Objective objective;
  private final int candidates;
  private final long simulations;
  private final boolean exhaustive;
  private final List<Pick> picks;

  public Tuning(
      Objective objective, int candidates, long simulations, boolean exhaustive, List<Pick> picks) {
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

  /** Without a goal: the cheapest, the knee and the fastest. Else empty. */
  public List<Pick> picks() {
    return picks;
  }
}
