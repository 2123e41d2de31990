package allocsim.settings;

import java.util.Locale;
import java.util.Optional;

/** The kind of a master URL, which is all that is kept of one: the rest names a host. */
public enum Master {
  LOCAL("local"),
  LOCAL_CLUSTER("local-cluster"),
  STANDALONE("standalone"),
  YARN("yarn"),
  KUBERNETES("k8s"),
  OTHER("other");

  private final String label;

  Master(String label) {
    this.label = label;
  }

  /** Reads a URL, or the name of a kind. */
  public static Master of(String url) {
    String text = url.strip().toLowerCase(Locale.ROOT);
    if (text.startsWith(LOCAL_CLUSTER.label)) {
      return LOCAL_CLUSTER;
    }
    if (text.equals(LOCAL.label) || text.startsWith("local[")) {
      return LOCAL;
    }
    if (text.equals(STANDALONE.label) || text.startsWith("spark://")) {
      return STANDALONE;
    }
    if (text.startsWith(YARN.label)) {
      return YARN;
    }
    return text.startsWith(KUBERNETES.label) ? KUBERNETES : OTHER;
  }

  /** The N of {@code local[N]} or {@code local[N,failures]}, where the URL states one. */
  public static Optional<String> localThreads(String url) {
    int start = url.indexOf('[') + 1;
    int end = start;
    while (end < url.length() && url.charAt(end) >= '0' && url.charAt(end) <= '9') {
      end++;
    }
    return of(url) == LOCAL && end > start && end - start < 7 && url.charAt(start) != '0'
        ? Optional.of(url.substring(start, end))
        : Optional.empty();
  }

  /** The URL without anything that could name a host. */
  static String reduce(String url) {
    return localThreads(url).map(threads -> "local[" + threads + "]").orElse(of(url).label);
  }

  public boolean isStandalone() {
    return this == STANDALONE || this == LOCAL_CLUSTER;
  }
}
