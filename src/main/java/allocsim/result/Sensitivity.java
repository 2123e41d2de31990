package allocsim.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether the winner survives other values of the assumptions. */
public final class Sensitivity {
  private final @Nullable String winner;
  private final List<SensitivityTrial> trials;

  public Sensitivity(@Nullable String winner, List<SensitivityTrial> trials) {
    this.winner = winner;
    this.trials = List.copyOf(trials);
  }

  /** As assumed; null where no row meets the goals. */
  public @Nullable String winner() {
    return winner;
  }

  /** Each assumption alone, at the ends of its range. */
  public List<SensitivityTrial> trials() {
    return trials;
  }

  /** Whether every trial has the same winner. */
  public boolean stable() {
    return trials.stream().noneMatch(SensitivityTrial::winnerChanged);
  }
}
