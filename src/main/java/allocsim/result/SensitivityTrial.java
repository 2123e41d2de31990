package allocsim.result;

import org.jspecify.annotations.Nullable;

/** Every row simulated again with one assumption changed. */
public final class SensitivityTrial {
  private final String key;
  private final String assumedValue;
  private final String value;
  private final @Nullable String winner;
  private final boolean winnerChanged;
  private final @Nullable Change change;

  public SensitivityTrial(
      String key,
      String assumedValue,
      String value,
      @Nullable String winner,
      boolean winnerChanged,
      @Nullable Change change) {
    this.key = key;
    this.assumedValue = assumedValue;
    this.value = value;
    this.winner = winner;
    this.winnerChanged = winnerChanged;
    this.change = change;
  }

  public String key() {
    return key;
  }

  public String assumedValue() {
    return assumedValue;
  }

  /** The value tried. */
  public String value() {
    return value;
  }

  /** Null where no row meets the goals. */
  public @Nullable String winner() {
    return winner;
  }

  public boolean winnerChanged() {
    return winnerChanged;
  }

  /** Of the original winner against itself as assumed; null unless both complete. */
  public @Nullable Change change() {
    return change;
  }
}
