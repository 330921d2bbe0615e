package dev.cleave.benchmarks.report;

import dev.cleave.benchmarks.Add;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** The smallest call to {@code cleave serve}, beside one to an enclave that its host started. */
final class Served {
  private static final int TURNS = 5;

  private Served() {}

  static Row measure(Harness jmh) throws IOException, InterruptedException, RunnerException {
    Path state = Files.createTempDirectory("cleave-served");
    Process service =
        new ProcessBuilder(
                System.getProperty("cleave.command"),
                "serve",
                System.getProperty("cleave.dist"),
                "--state",
                state.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      if (service.inputReader().lines().noneMatch(line -> line.startsWith("Ready:"))) {
        throw new IOException("The service did not start; its messages are above.");
      }
      double[] own = new double[TURNS];
      double[] served = new double[TURNS];
      for (int i = 0; i < TURNS; i++) {
        own[i] = add(jmh, "");
        served[i] = add(jmh, state.resolve("service.sock").toString());
      }
      return Row.within("served", median(served), "its own enclave", median(own), 1.1);
    } finally {
      service.destroy();
      service.waitFor();
      try (Stream<Path> files = Files.walk(state)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private static double add(Harness jmh, String socket) throws RunnerException {
    return jmh.run(
            Add.class,
            jmh.settled()
                .exclude("\\.(rmi|grpc|spin)$")
                .jvmArgsAppend("-Dcleave.service=" + socket))
        .nanos("cleave");
  }

  private static double median(double[] values) {
    Arrays.sort(values);
    return values[values.length / 2];
  }
}
