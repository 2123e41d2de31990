package allocsim;

import static org.assertj.core.api.Assertions.assertThat;

import allocsim.result.Figures;
import allocsim.result.Result;
import allocsim.result.Warning;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Inputs and short cuts that the tests of the API and the command line share. */
public final class Fixtures {
  public static final Path POOL = Path.of("src/test/resources/allocsim/pool.json");
  public static final Path LOG = Path.of("scenarios/example-log.zstd");
  public static final Path NIGHTLY = Path.of("scenarios/nightly-etl.json");
  static final String INSTANCES = "spark.executor.instances";

  static final Allocsim POOL_INPUT = Allocsim.load(POOL);
  static final Allocsim LOG_INPUT = Allocsim.load(LOG);

  private Fixtures() {}

  static Options pools(String sizes) {
    return new Options().vary(INSTANCES, sizes);
  }

  static Options applying(Map<String, String> conf) {
    Options options = new Options().advice(false);
    conf.forEach(options::conf);
    return options;
  }

  static Figures only(Result result) {
    assertThat(result.results()).hasSize(1);
    return result.results().get(0).figures();
  }

  static List<String> codes(Result result) {
    return result.warnings().stream().map(Warning::code).toList();
  }
}
