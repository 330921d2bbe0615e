package dev.cleave.benchmarks.report;

import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs JMH at a pace that fits the whole suite into eight minutes, or into 100 s if quick. */
record Harness(boolean quick, Options overrides) {
  /** RMI and gRPC take seconds to warm up. */
  ChainedOptionsBuilder patient() {
    return quick ? options(4, 3, 500) : options(12, 5, 1000);
  }

  /** While the JIT compiler wants a core, the scheduler rightly spins no worker. */
  ChainedOptionsBuilder settled() {
    return quick ? brief() : options(10, 9, 500);
  }

  ChainedOptionsBuilder brief() {
    return quick ? options(2, 3, 300) : options(5, 7, 400);
  }

  private ChainedOptionsBuilder options(int warmups, int iterations, int millis) {
    TimeValue each = TimeValue.milliseconds(millis);
    return new OptionsBuilder()
        .parent(overrides)
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.NANOSECONDS)
        .shouldFailOnError(true)
        .forks(overrides.getForkCount().orElse(1))
        .warmupIterations(overrides.getWarmupIterations().orElse(warmups))
        .warmupTime(overrides.getWarmupTime().orElse(each))
        .measurementIterations(overrides.getMeasurementIterations().orElse(iterations))
        .measurementTime(overrides.getMeasurementTime().orElse(each))
        .jvmArgsPrepend(
            "--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow");
  }

  Scores run(Class<?> benchmarks, ChainedOptionsBuilder options) throws RunnerException {
    options.include(Pattern.quote(benchmarks.getName() + "."));
    var progress =
        OutputFormatFactory.createFormatInstance(
            System.err, overrides.verbosity().orElse(VerboseMode.NORMAL));
    return new Scores(new Runner(options.build(), progress).run());
  }
}
