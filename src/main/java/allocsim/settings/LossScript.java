package allocsim.settings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Executors that are lost at set times, written {@code 20s;5m:3}. */
public record LossScript(List<Loss> losses) {
  /** An executor ID of 0 stands for the oldest. */
  public record Loss(long timeMs, int executorId) {}

  static LossScript parse(String text) {
    List<Loss> losses = new ArrayList<>();
    try {
      for (String item : text.split(";", -1)) {
        if (!item.isBlank() && !item.strip().equalsIgnoreCase("none")) {
          String[] parts = item.split(":", 2);
          int id = parts.length > 1 ? Integer.parseInt(parts[1].strip()) : 0;
          if (parts.length > 1 && id < 1) {
            throw new IllegalArgumentException("executor IDs start at 1");
          }
          losses.add(new Loss(Math.round(Syntax.fractionalMs(parts[0])), id));
        }
      }
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "is not a list of losses; write times, each with an optional executor ID from 1 up, as in"
              + " 20s;5m:3",
          e);
    }
    losses.sort(Comparator.comparingLong(Loss::timeMs));
    return new LossScript(List.copyOf(losses));
  }
}
