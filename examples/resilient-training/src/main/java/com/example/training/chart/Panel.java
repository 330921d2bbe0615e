package com.example.training.chart;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** A pair of axes in SVG: iterations across, and the loss upwards on a logarithmic scale. */
final class Panel {
  static final int HEIGHT = 250;
  static final int WIDTH = 860;

  private static final int LEFT = 64;
  private static final int RIGHT = WIDTH - 24;
  private static final int TOP = 44;
  private static final int BOTTOM = HEIGHT - 28;
  private static final int LOWEST_POWER = -2;
  private static final double HIGHEST_LOSS = 4;

  private final StringBuilder svg = new StringBuilder();
  private final int iterations;

  Panel(String title, int iterations) {
    this.iterations = iterations;
    add("<text class='title' x='%d' y='%d'>%s</text>", LEFT, TOP - 18, title);
    add("<text transform='translate(18 %d) rotate(-90)'>loss</text>", (TOP + BOTTOM) / 2);
    for (int power = LOWEST_POWER; power <= 0; power++) {
      BigDecimal loss = BigDecimal.ONE.scaleByPowerOfTen(power);
      double y = y(loss.doubleValue());
      add("<path class='grid' d='M%d %.1fH%d'/>", LEFT, y, RIGHT);
      add("<text class='end' x='%d' y='%.1f'>%s</text>", LEFT - 8, y + 4, loss);
    }
    for (int tick = 0; tick <= iterations; tick += tickStep()) {
      add("<path class='axis' d='M%.1f %dv5'/>", x(tick), BOTTOM);
      add("<text x='%.1f' y='%d'>%,d</text>", x(tick), BOTTOM + 19, tick);
    }
    add("<path class='axis' d='M%d %dV%dH%d'/>", LEFT, TOP, BOTTOM, RIGHT);
  }

  void draw(Curve curve, String style) {
    for (int kill : curve.kills()) {
      add("<path class='kill' d='M%.1f %dV%d'/>", x(kill), TOP, BOTTOM);
    }
    List<Double> losses = curve.losses();
    StringBuilder points = new StringBuilder();
    int stride = Math.max(1, iterations / (RIGHT - LEFT));
    for (int i = 0; i < losses.size(); i += stride) {
      points.append(String.format(Locale.ROOT, "%.0f,%.0f ", x(i + 1), y(losses.get(i))));
    }
    add("<polyline class='%s' points='%s'/>", style, points.toString().strip());
  }

  String toSvg(int row) {
    return "<g transform='translate(0 " + row * HEIGHT + ")'>\n" + svg + "</g>\n";
  }

  /** A round number that gives at most ten ticks. */
  private int tickStep() {
    for (int power = 1; ; power *= 10) {
      for (int factor : new int[] {1, 2, 5}) {
        if (iterations / (factor * power) < 10) {
          return factor * power;
        }
      }
    }
  }

  private double x(int iteration) {
    return LEFT + (double) (RIGHT - LEFT) * iteration / iterations;
  }

  private static double y(double loss) {
    double share = (Math.log10(loss) - LOWEST_POWER) / (Math.log10(HIGHEST_LOSS) - LOWEST_POWER);
    return BOTTOM - (BOTTOM - TOP) * Math.max(0, Math.min(1, share));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not worth a dependency.
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
