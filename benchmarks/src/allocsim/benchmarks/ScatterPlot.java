package allocsim.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Predicted against real, on logarithmic axes, as SVG: duration beside executor time. */
final class ScatterPlot {
  private static final int SIDE = 300;
  private static final int MARGIN = 60;
  private static final double[] TICKS = {
    20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000
  };

  private final StringBuilder svg = new StringBuilder();

  private ScatterPlot() {}

  static String of(List<Prediction> ours, List<Prediction> baseline) {
    ScatterPlot plot = new ScatterPlot();
    plot.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='780' height='400' font-family='sans-serif' font-size='12'><rect width='780' height='400' fill='white'/>");
    plot.panel(
        MARGIN,
        "duration",
        ours,
        baseline,
        point -> point.real().durationSeconds(),
        Prediction::durationSeconds);
    plot.panel(
        2 * MARGIN + SIDE + 30,
        "executor time",
        ours,
        baseline,
        point -> point.real().executorSeconds(),
        Prediction::executorSeconds);
    plot.add("<circle cx='260' cy='20' r='3' fill='#0072b2'/><text x='268' y='24'>allocsim</text>");
    plot.add(
        "<circle cx='360' cy='20' r='3' fill='none' stroke='#e69f00'/><text x='368' y='24'>fixed-pool estimate</text></svg>");
    return plot.svg.toString();
  }

  private void panel(
      int left,
      String what,
      List<Prediction> ours,
      List<Prediction> baseline,
      ToDoubleFunction<Prediction> real,
      ToDoubleFunction<Prediction> predicted) {
    var range =
        Stream.concat(ours.stream(), baseline.stream())
            .flatMapToDouble(
                point -> DoubleStream.of(real.applyAsDouble(point), predicted.applyAsDouble(point)))
            .summaryStatistics();
    double low = 0.9 * range.getMin();
    double high = 1.1 * range.getMax();
    ToDoubleFunction<Double> place =
        seconds -> SIDE * Math.log(seconds / low) / Math.log(high / low);
    add(
        "<g transform='translate(%d,340)'><path d='M0,-300V0H300M0,0L300,-300' fill='none' stroke='#777'/>",
        left);
    add(
        "<text x='150' y='38' text-anchor='middle'>Real %s (s)</text><text transform='rotate(-90)' x='150' y='-44' text-anchor='middle'>Predicted %s (s)</text>",
        what, what);
    for (double tick : Arrays.stream(TICKS).filter(tick -> tick > low && tick < high).toArray()) {
      double at = place.applyAsDouble(tick);
      add(
          "<text x='%.0f' y='16' text-anchor='middle'>%.0f</text><text x='-5' y='%.0f' text-anchor='end'>%.0f</text>",
          at, tick, 4 - at, tick);
    }
    for (List<Prediction> points : List.of(baseline, ours)) {
      add(
          points.equals(ours)
              ? "<g fill='#0072b2' fill-opacity='0.7'>"
              : "<g fill='none' stroke='#e69f00'>");
      points.forEach(
          point ->
              add(
                  "<circle cx='%.1f' cy='%.1f' r='2.5'/>",
                  place.applyAsDouble(real.applyAsDouble(point)),
                  -place.applyAsDouble(predicted.applyAsDouble(point))));
      add("</g>");
    }
    add("</g>");
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
