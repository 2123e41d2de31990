package allocsim.study;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The settings that a search may try, as lines through a point: one key changes along each. */
interface SearchSpace {
  /** The keys, the most important first. */
  List<String> keys();

  /** Promising points that lie several changes away from today's. */
  List<Map<String, String>> seeds();

  /** Points that differ from this one in this key, and in whatever must follow it. */
  List<Map<String, String>> line(Map<String, String> conf, String key);

  /** The point with this key back at today's value, if the space has such a point. */
  Optional<Map<String, String>> without(Map<String, String> conf, String key);

  /**
   * Positions to try among many: a ladder over all of them, since cost is not monotonic, and the
   * neighbours of the present one.
   *
   * @param present negative where there is none
   */
  static IntStream positions(int size, int present, int rungs) {
    if (size <= rungs) {
      return IntStream.range(0, size);
    }
    IntStream ladder =
        IntStream.range(0, rungs)
            .map(rung -> (int) Math.round(Math.pow(size, rung / (rungs - 1.0))) - 1);
    IntStream steps =
        present < 0 ? IntStream.empty() : IntStream.of(1, 2, present / 16, present / 7);
    return IntStream.concat(
            ladder, steps.flatMap(step -> IntStream.of(present - step, present + step)))
        .filter(position -> position >= 0 && position < size)
        .distinct()
        .sorted();
  }
}
