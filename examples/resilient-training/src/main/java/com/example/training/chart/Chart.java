package com.example.training.chart;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Prints an SVG of the logs of three runs, on the same scales. */
public final class Chart {
  private static final int FOOTER = 56;

  private Chart() {}

  public static void main(String[] args) throws IOException {
    if (args.length != 3) {
      System.err.println("usage: Chart UNINTERRUPTED_LOG MIRRORED_LOG UNMIRRORED_LOG");
      System.exit(2);
    }
    Curve uninterrupted = Curve.read(Path.of(args[0]));
    Curve mirrored = Curve.read(Path.of(args[1]));
    Curve unmirrored = Curve.read(Path.of(args[2]));
    int iterations = Math.max(uninterrupted.losses().size(), unmirrored.losses().size());

    Panel upper = new Panel(title("With mirroring", mirrored), iterations);
    upper.draw(uninterrupted, "uninterrupted");
    upper.draw(mirrored, "mirrored");
    Panel lower = new Panel(title("Without mirroring", unmirrored), iterations);
    lower.draw(uninterrupted, "uninterrupted");
    lower.draw(unmirrored, "unmirrored");

    System.out.print(page(upper, lower));
  }

  private static String page(Panel upper, Panel lower) {
    int height = 2 * Panel.HEIGHT;
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %1$d %2$d' width='%1$d' height='%2$d'>
        <title>Training loss under kills, with and without mirroring</title>
        <style>
        text { font: 13px sans-serif; fill: #333; text-anchor: middle }
        path, polyline { fill: none; stroke-linejoin: round }
        .title { font-size: 15px; font-weight: bold }
        .title, .legend text { text-anchor: start }
        .end { text-anchor: end }
        .axis { stroke: #333 }
        .grid { stroke: #e4e4e4 }
        .kill { stroke: #555; stroke-dasharray: 3 4 }
        .uninterrupted { stroke: #ccc; stroke-width: 6 }
        .mirrored { stroke: #0072b2; stroke-width: 1.6 }
        .unmirrored { stroke: #d55e00; stroke-width: 1.6 }
        </style>
        <rect width='%1$d' height='%2$d' fill='white'/>
        %3$s<g transform='translate(0 %4$d)'>
        <text x='450' y='10'>iterations done in all; each point is the mean loss of the last %5$d</text>
        <g class='legend'>
        <path class='uninterrupted' d='M150 36h28'/><text x='186' y='40'>uninterrupted</text>
        <path class='mirrored' d='M310 36h28'/><text x='346' y='40'>with mirroring</text>
        <path class='unmirrored' d='M470 36h28'/><text x='506' y='40'>without mirroring</text>
        <path class='kill' d='M670 27v18'/><text x='680' y='40'>SIGKILL</text>
        </g></g></svg>
        """,
        Panel.WIDTH,
        height + FOOTER,
        upper.toSvg(0) + lower.toSvg(1),
        height,
        Curve.WINDOW);
  }

  private static String title(String name, Curve curve) {
    return String.format(
        Locale.ROOT,
        "%s: %d kills, finished after %,d iterations",
        name,
        curve.kills().size(),
        curve.losses().size());
  }
}
