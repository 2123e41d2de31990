package allocsim.result;

/** A setting's effective value. */
public final class SettingValue {
  private final String value;
  private final String source;

  public SettingValue(String value, String source) {
    this.value = value;
    this.source = source;
  }

  public String value() {
    return value;
  }

  /** The layer that it came from, such as {@code log} or {@code scenario}. */
  public String source() {
    return source;
  }
}
