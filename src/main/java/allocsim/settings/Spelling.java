package allocsim.settings;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** The closest name that is near enough to be worth suggesting. */
  public static Optional<String> nearest(String word, Collection<String> names) {
    return nearest(word, names, Math.max(2, word.length() / 3));
  }

  /** The first of the closest names within this many edits, whatever their letter case. */
  public static Optional<String> nearest(String word, Collection<String> names, int maxEdits) {
    String typed = word.toLowerCase(Locale.ROOT);
    String best = null;
    int bestEdits = maxEdits + 1;
    for (String name : names) {
      if (Math.abs(name.length() - typed.length()) < bestEdits && typed.length() < 200) {
        int edits = edits(typed, name.toLowerCase(Locale.ROOT));
        if (edits < bestEdits) {
          best = name;
          bestEdits = edits;
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** Insertions, deletions, replacements and swaps of neighbours. */
  private static int edits(String from, String to) {
    int[][] cost = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && from.charAt(i - 1) == to.charAt(j - 2)
            && from.charAt(i - 2) == to.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[from.length()][to.length()];
  }
}
