package allocsim.benchmarks;

import allocsim.Allocsim;
import allocsim.Options;
import allocsim.result.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A sweep of 64 values of maxExecutors over 100,000 tasks, on one thread and on all. */
@State(Scope.Benchmark)
public class SweepBenchmark {
  private Allocsim input;

  @Setup
  public void setUp() throws IOException {
    Path file = Commands.scenario(100_000, 200);
    input = Allocsim.load(file);
    Files.delete(file);
  }

  @Benchmark
  public Result sweepOnOneThread() {
    return sweep(1);
  }

  @Benchmark
  public Result sweepOnAllThreads() {
    return sweep(Runtime.getRuntime().availableProcessors());
  }

  private Result sweep(int threads) {
    return input.compare(new Options().vary("maxExecutors", "4..256:4").threads(threads));
  }
}
