package allocsim.result;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something that a reader should know before trusting a result. */
public final class Warning {
  private final String code;
  private final String message;

  public Warning(String code, String message) {
    this.code = code;
    this.message = message;
  }

  /** A stable name for the kind of warning, such as {@code log-unfinished}. */
  public String code() {
    return code;
  }

  public String message() {
    return message;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Warning that && code.equals(that.code) && message.equals(that.message);
  }

  @Override
  public int hashCode() {
    return Objects.hash(code, message);
  }

  @Override
  public String toString() {
    return code + ": " + message;
  }
}
