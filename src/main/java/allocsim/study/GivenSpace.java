package allocsim.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The values that the user listed. Every point has one for each key. */
record GivenSpace(Map<String, List<String>> vary) implements SearchSpace {
  private static final int RUNGS = 32;

  @Override
  public List<String> keys() {
    return List.copyOf(vary.keySet());
  }

  @Override
  public List<Map<String, String>> seeds() {
    return List.of();
  }

  @Override
  public List<Map<String, String>> line(Map<String, String> conf, String key) {
    List<String> values = Objects.requireNonNull(vary.get(key));
    Map<String, List<String>> line = new LinkedHashMap<>();
    vary.forEach(
        (other, all) ->
            line.put(other, List.of(conf.getOrDefault(other, all.get(all.size() / 2)))));
    int present = values.indexOf(conf.getOrDefault(key, ""));
    line.put(
        key, SearchSpace.positions(values.size(), present, RUNGS).mapToObj(values::get).toList());
    return Variants.combinations(line);
  }

  @Override
  public Optional<Map<String, String>> without(Map<String, String> conf, String key) {
    return Optional.empty();
  }
}
