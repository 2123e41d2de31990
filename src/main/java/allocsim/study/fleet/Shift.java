package allocsim.study.fleet;

import allocsim.result.Cost;
import allocsim.result.CostBasis;
import allocsim.result.Saving;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * One log under today's settings and under others, with the same random draws.
 *
 * @param miss by what share the others miss the goal; at most 0 where they meet it
 */
record Shift(Spend before, Spend after, double miss) {
  static Shift none(Spend today) {
    return new Shift(today, today, 0);
  }

  boolean holds() {
    return miss <= 0;
  }

  double durationChangePercent() {
    double seconds = before.durationSeconds();
    return seconds == 0 ? 0 : 100 * (after.durationSeconds() - seconds) / seconds;
  }

  static List<Spend> before(List<Shift> shifts) {
    return shifts.stream().map(shift -> shift.before).toList();
  }

  static List<Spend> after(List<Shift> shifts) {
    return shifts.stream().map(shift -> shift.after).toList();
  }

  static CostBasis basis(List<Shift> shifts) {
    return Spend.basis(Stream.concat(before(shifts).stream(), after(shifts).stream()).toList());
  }

  static Saving saving(List<Shift> shifts) {
    boolean priced = basis(shifts) == CostBasis.MONEY;
    return new Saving(
        Spend.sum(before(shifts), CostBasis.CORE_HOURS),
        Spend.sum(after(shifts), CostBasis.CORE_HOURS),
        priced ? cost(before(shifts)) : null,
        priced ? cost(after(shifts)) : null);
  }

  private static Cost cost(List<Spend> spends) {
    double total = Spend.sum(spends, CostBasis.MONEY);
    return new Cost(total, Objects.requireNonNull(spends.get(0).currency()), Map.of("runs", total));
  }
}
