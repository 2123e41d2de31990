package allocsim.study;

import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * All the points that differ from one point in one key, in the order of that key's values.
 *
 * @param present the position of the point itself; negative where it has none
 * @param rungs how many positions a first look takes
 */
record Axis(int size, int present, int rungs, IntFunction<Map<String, String>> point) {
  /**
   * Positions to try among many: a ladder over all of them, since cost is not monotonic, and the
   * neighbours of the present one.
   */
  IntStream positions() {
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
