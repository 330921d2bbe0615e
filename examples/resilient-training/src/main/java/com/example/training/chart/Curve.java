package com.example.training.chart;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The losses of a run over all of its lives.
 *
 * @param losses for each iteration that was done, the mean of the last few of the same model
 * @param kills how many iterations had been done at each kill
 */
record Curve(List<Double> losses, List<Integer> kills) {
  static final int WINDOW = 20;

  /** A line of the log is an iteration's number and loss, or the word {@code killed}. */
  static Curve read(Path log) throws IOException {
    List<Double> losses = new ArrayList<>();
    List<Integer> kills = new ArrayList<>();
    List<Double> recent = new ArrayList<>();
    int previous = 0;
    for (String line : Files.readAllLines(log)) {
      if (line.equals("killed")) {
        kills.add(losses.size());
        continue;
      }
      int space = line.indexOf(' ');
      int iteration = Integer.parseInt(line.substring(0, space));
      if (iteration <= previous) {
        recent.clear();
        previous = 0;
      } else if (recent.size() == WINDOW) {
        recent.remove(0);
      }
      recent.add(Double.valueOf(line.substring(space + 1)));
      double mean = recent.stream().mapToDouble(loss -> loss).average().orElseThrow();
      // A kill between an iteration's save and its line leaves a gap in the log.
      losses.addAll(Collections.nCopies(iteration - previous, mean));
      previous = iteration;
    }
    return new Curve(losses, kills);
  }
}
