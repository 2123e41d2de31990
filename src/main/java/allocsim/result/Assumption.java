package allocsim.result;

/** A setting that no log or vendor states, and that a result leans on. */
public final class Assumption {
  private final String key;
  private final String value;
  private final String message;

  public Assumption(String key, String value, String message) {
    this.key = key;
    this.value = value;
    this.message = message;
  }

  public String key() {
    return key;
  }

  public String value() {
    return value;
  }

  public String message() {
    return message;
  }
}
