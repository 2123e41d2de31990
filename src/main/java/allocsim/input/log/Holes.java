package allocsim.input.log;

import allocsim.result.Warning;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Counts the holes in one log, and gives one warning for each kind. */
final class Holes {
  private final Map<Hole, Long> counts = new EnumMap<>(Hole.class);
  private final Map<Hole, String> firstPlaces = new EnumMap<>(Hole.class);

  void add(Hole hole, long count) {
    if (count > 0) {
      counts.merge(hole, count, Long::sum);
    }
  }

  void add(Hole hole, long count, String place) {
    add(hole, count);
    firstPlaces.putIfAbsent(hole, place);
  }

  void addIf(boolean found, Hole hole) {
    add(hole, found ? 1 : 0);
  }

  long count(Hole hole) {
    return counts.getOrDefault(hole, 0L);
  }

  boolean anyDamaging() {
    return counts.keySet().stream().anyMatch(hole -> hole.damaging);
  }

  List<Warning> warnings() {
    return counts.keySet().stream().map(this::warning).toList();
  }

  private Warning warning(Hole hole) {
    return new Warning(
        hole.code,
        hole.message
            .replace("{n}", Long.toString(count(hole)))
            .replace("{at}", firstPlaces.getOrDefault(hole, "")));
  }
}
