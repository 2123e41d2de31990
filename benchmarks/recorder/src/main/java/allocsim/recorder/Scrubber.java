package allocsim.recorder;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Removes from an event what describes the machine and its user. Times and counts are untouched.
 */
final class Scrubber {
  private static final Set<String> EMPTIED =
      Set.of(
          "Hadoop Properties",
          "System Properties",
          "Metrics Properties",
          "Classpath Entries",
          "Log Urls");
  private static final Pattern DROPPED =
      Pattern.compile(".*(JavaOptions|ClassPath|LibraryPath)|spark\\.executorEnv\\..*");
  private static final Set<String> HOSTS = Set.of("Host", "spark.driver.host");
  private static final Pattern EMULATED_HOST = Pattern.compile("host-\\d+");
  private static final Pattern LOCAL_PATH =
      Pattern.compile("(?<![^\\s\\[(=,])(file:)?/+[\\w.-]+/[^\\s\\]),]*");

  private Scrubber() {}

  static void scrub(JsonNode node) {
    if (node instanceof ObjectNode object) {
      List<String> names = new ArrayList<>();
      object.fieldNames().forEachRemaining(names::add);
      names.forEach(name -> scrubField(object, name));
    } else {
      node.forEach(Scrubber::scrub);
    }
  }

  private static void scrubField(ObjectNode object, String name) {
    JsonNode value = object.get(name);
    if (EMPTIED.contains(name)) {
      object.putObject(name);
    } else if (DROPPED.matcher(name).matches()) {
      object.remove(name);
    } else if (name.equals("User")) {
      object.put(name, "spark");
    } else if (HOSTS.contains(name) && !EMULATED_HOST.matcher(value.asText()).matches()) {
      object.put(name, "localhost");
    } else if (value.isTextual()) {
      // A value that is a path as a whole may have spaces in it.
      String text = value.asText();
      boolean whole = text.startsWith("/") || text.startsWith("file:");
      object.put(name, whole ? "/scrubbed" : LOCAL_PATH.matcher(text).replaceAll("/scrubbed"));
    } else {
      scrub(value);
    }
  }
}
