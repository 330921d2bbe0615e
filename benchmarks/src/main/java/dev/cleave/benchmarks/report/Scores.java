package dev.cleave.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.stream.Stream;
import org.openjdk.jmh.results.RunResult;

/** What JMH measured for one class, by the name of the method. */
record Scores(Collection<RunResult> results) {
  Stream<RunResult> of(String method) {
    return results.stream()
        .filter(result -> result.getParams().getBenchmark().endsWith("." + method));
  }

  double nanos(String method) {
    return nanos(of(method).findFirst().orElseThrow());
  }

  /**
   * The median iteration, because a shared machine now and then takes a core away for a whole one.
   */
  static double nanos(RunResult result) {
    return result.getPrimaryResult().getStatistics().getPercentile(50);
  }

  double bytesPerCall(String method) {
    var secondary = of(method).findFirst().orElseThrow().getSecondaryResults();
    return requireNonNull(secondary.get("gc.alloc.rate.norm")).getScore();
  }
}
