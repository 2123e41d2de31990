package allocsim.workload;

import java.util.Arrays;
import org.apache.commons.math3.special.Erf;
import org.jspecify.annotations.Nullable;

/** How long the tasks of a stage hold their slots. */
public sealed interface TaskTimes {
  /**
   * One task's time.
   *
   * @param quantile a uniform draw in (0, 1), which fixed and listed times ignore
   */
  double millis(int partition, double quantile);

  private static double gaussian(double quantile) {
    return Math.sqrt(2) * Erf.erfInv(2 * quantile - 1);
  }

  /** Every task takes the same time. */
  record Fixed(double ms) implements TaskTimes {
    @Override
    public double millis(int partition, double quantile) {
      return ms;
    }
  }

  /** One time for each partition. */
  final class Listed implements TaskTimes {
    private final int[] ms;

    public Listed(int... ms) {
      this.ms = ms.clone();
    }

    public int at(int partition) {
      return ms[partition];
    }

    public int size() {
      return ms.length;
    }

    @Override
    public double millis(int partition, double quantile) {
      return ms[partition];
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Listed that && Arrays.equals(ms, that.ms);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(ms);
    }
  }

  /** The logarithm is normal, with deviation {@code sigma}. */
  record LogNormal(double medianMs, double sigma) implements TaskTimes {
    @Override
    public double millis(int partition, double quantile) {
      return medianMs * Math.exp(sigma * gaussian(quantile));
    }
  }

  /** Draws below zero count as zero. */
  record Normal(double meanMs, double deviationMs) implements TaskTimes {
    @Override
    public double millis(int partition, double quantile) {
      return Math.max(0, meanMs + deviationMs * gaussian(quantile));
    }
  }

  /** Equally likely anywhere between the bounds. */
  record Uniform(double minMs, double maxMs) implements TaskTimes {
    @Override
    public double millis(int partition, double quantile) {
      return minMs + (maxMs - minMs) * quantile;
    }
  }

  /** Many short tasks and a few long ones. */
  record Exponential(double meanMs) implements TaskTimes {
    @Override
    public double millis(int partition, double quantile) {
      return -meanMs * Math.log1p(-quantile);
    }
  }

  /** A heavy tail above {@code minMs}; the smaller the shape, the heavier. */
  record Pareto(double minMs, double shape) implements TaskTimes {
    @Override
    public double millis(int partition, double quantile) {
      return minMs / Math.pow(1 - quantile, 1 / shape);
    }
  }

  /** The first {@code tasks} partitions take {@code factor} times as long: skew, or more data. */
  record Stretched(TaskTimes base, int tasks, double factor) implements TaskTimes {
    @Override
    public double millis(int partition, double quantile) {
      return base.millis(partition, quantile) * (partition < tasks ? factor : 1);
    }
  }
}
