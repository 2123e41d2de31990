package allocsim.settings;

import java.util.Optional;

/** A key's value, as text and as read, with its source. */
public record Setting(Key<?> key, String text, Object value, Source source) {
  /** What the value must be, if it is outside the key's limits. */
  public Optional<String> violation() {
    return key.type().violation(text, value);
  }

  public Setting from(Source other) {
    return new Setting(key, text, value, other);
  }

  @Override
  public String toString() {
    return key.name() + "=" + text;
  }
}
