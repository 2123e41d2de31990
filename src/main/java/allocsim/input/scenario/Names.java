package allocsim.input.scenario;

import allocsim.input.text.Faults;
import allocsim.input.text.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Things of one kind, by name, each with its number. */
final class Names {
  static final int UNKNOWN = -1;

  private final String kind;
  private final Values values;
  private final Map<String, Integer> numbers = new LinkedHashMap<>();

  Names(String kind, Values values) {
    this.kind = kind;
    this.values = values;
  }

  /** Adds a name that must be new. */
  void declare(Json place, String name, int number) {
    if (numbers.putIfAbsent(name, number) != null) {
      values.fault(place, "a second " + kind + " is named " + Faults.quote(name) + "; rename one");
    }
  }

  /** Adds a name that hides any earlier one. */
  void redeclare(String name, int number) {
    numbers.put(name, number);
  }

  int find(String name) {
    return numbers.getOrDefault(name, UNKNOWN);
  }

  /** The numbers of those referred to, leaving out, as faults, any that are unknown. */
  List<Integer> resolve(List<Json> references, String mend) {
    List<Integer> found = new ArrayList<>();
    for (Json reference : references) {
      String name = values.text(reference);
      int number = find(name);
      if (number != UNKNOWN) {
        found.add(number);
      } else if (!name.isEmpty()) {
        values.fault(
            reference,
            "no "
                + kind
                + " is named "
                + Faults.quote(name)
                + "; "
                + values.suggest(name, numbers.keySet(), mend));
      }
    }
    return List.copyOf(new LinkedHashSet<>(found));
  }
}
