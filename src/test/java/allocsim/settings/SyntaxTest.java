package allocsim.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SyntaxTest {
  @Test
  void sparkTimesAreTruncatedToTheKeysUnit() {
    assertThat(Syntax.timeMs("1500ms", TimeUnit.SECONDS)).isEqualTo(1000);
    assertThat(Syntax.timeMs("500ms", TimeUnit.SECONDS)).isZero();
    assertThat(Syntax.timeMs(" 2MIN ", TimeUnit.SECONDS)).isEqualTo(120_000);
    assertThat(Syntax.timeMs("120", TimeUnit.MILLISECONDS)).isEqualTo(120);
    assertThat(Syntax.timeMs("9223372036854775807d", TimeUnit.SECONDS)).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void sparkRefusesFractionsCompoundsAndWords() {
    for (String text : List.of("1.5s", "1 s", "1m30s", "60sec", "infinity", "", "+1s")) {
      assertThatThrownBy(() -> Syntax.timeMs(text, TimeUnit.SECONDS))
          .hasMessageContaining("as in 90s");
    }
    for (String text : List.of("1.5g", "-1g", "8 g", "g", "8x")) {
      assertThatThrownBy(() -> Syntax.sizeBytes(text, 1)).hasMessageContaining("as in 1536m");
    }
    assertThatThrownBy(() -> Syntax.sizeBytes("99999999p", 1)).hasMessageContaining("too large");
  }

  @Test
  void sizesArePowersOf1024() {
    assertThat(Syntax.sizeBytes("8GB", 1)).isEqualTo(8L << 30);
    assertThat(Syntax.sizeBytes("512", Syntax.MIB)).isEqualTo(512L << 20);
    assertThat(Syntax.sizeBytes("1536k", Syntax.MIB)).isEqualTo(1L << 20);
    assertThat(Syntax.formatSize(1536L << 20)).isEqualTo("1536m");
  }

  @Test
  void ourOwnSyntaxTakesFractionsAndNeedsAUnit() {
    assertThat(Syntax.fractionalMs("3.5s")).isEqualTo(3500);
    assertThat(Syntax.fractionalMs("250us")).isEqualTo(0.25);
    assertThat(Syntax.fractionalMs("0")).isZero();
    assertThat(Syntax.fractionalBytes("1.5 GiB")).isEqualTo(1536L << 20);
    assertThatThrownBy(() -> Syntax.fractionalMs("30")).hasMessageContaining("as in 3.5s");
    assertThatThrownBy(() -> Syntax.fractionalMs("-1s")).hasMessageContaining("negative");
  }

  @Test
  void aVersionIgnoresAVendorsSuffix() {
    assertThat(SparkVersion.parse("3.3.0-amzn-0")).hasToString("3.3.0");
    assertThat(SparkVersion.parse("3.1.1.119")).hasToString("3.1.1");
    assertThat(SparkVersion.parse("4")).hasToString("4.0");
    assertThat(SparkVersion.parse("3.10").atLeast(3, 5)).isTrue();
  }

  @Test
  void lossesAreSortedByTime() {
    assertThat(LossScript.parse("5m:3; 20s;").losses())
        .containsExactly(new LossScript.Loss(20_000, 0), new LossScript.Loss(300_000, 3));
    assertThatThrownBy(() -> LossScript.parse("20s:0")).hasMessageContaining("20s;5m:3");
  }
}
