package allocsim.workload;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bytes that each task of a map stage writes. */
public final class ShuffleOutput {
  private final long totalBytes;
  private final long evenBytes;
  private final long @Nullable [] listedBytes;

  private ShuffleOutput(long totalBytes, long evenBytes, long @Nullable [] listedBytes) {
    this.totalBytes = totalBytes;
    this.evenBytes = evenBytes;
    this.listedBytes = listedBytes;
  }

  /** Shares the bytes equally, dropping the remainder. */
  public static ShuffleOutput even(long totalBytes, int tasks) {
    long each = tasks == 0 ? 0 : totalBytes / tasks;
    return new ShuffleOutput(each * tasks, each, null);
  }

  /** One size a task. */
  public static ShuffleOutput listed(long... bytes) {
    return new ShuffleOutput(Arrays.stream(bytes).sum(), 0, bytes.clone());
  }

  public long bytes(int partition) {
    return listedBytes == null ? evenBytes : listedBytes[partition];
  }

  public long totalBytes() {
    return totalBytes;
  }

  public boolean isEven() {
    return listedBytes == null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ShuffleOutput that
        && totalBytes == that.totalBytes
        && evenBytes == that.evenBytes
        && Arrays.equals(listedBytes, that.listedBytes);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(totalBytes);
  }
}
