package allocsim.settings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Keys that are declared and documented together, in the order of their declaration. */
public final class KeyGroup {
  private final String title;
  private final List<Key<?>> keys = new ArrayList<>();

  public KeyGroup(String title) {
    this.title = title;
  }

  /** For static initialisers only. */
  public <T> Key.Builder<T> key(String name, Type<T> type, Scope scope) {
    return new Key.Builder<>(name, type, scope, keys);
  }

  public String title() {
    return title;
  }

  public List<Key<?>> keys() {
    return Collections.unmodifiableList(keys);
  }
}
