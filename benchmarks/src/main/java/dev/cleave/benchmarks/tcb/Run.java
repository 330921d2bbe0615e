package dev.cleave.benchmarks.tcb;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * A process that has ended well.
 *
 * @param firstLineMillis how long it took to print its first line
 * @param peakMegabytes the most that it had resident
 */
public record Run(List<String> lines, double seconds, double firstLineMillis, long peakMegabytes) {
  public static final Path JDK = Path.of(System.getProperty("java.home"));

  public static Run of(Map<String, String> environment, Object... words)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.of(words).map(Object::toString).toList())
            .redirectErrorStream(true);
    builder.environment().putAll(environment);
    long start = System.nanoTime();
    Process process = builder.start();
    process.getOutputStream().close();
    AtomicLong peak = new AtomicLong();
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              while (process.isAlive()) {
                LockSupport.parkNanos(200_000_000);
                peak.accumulateAndGet(megabytes(process.pid(), "VmHWM"), Math::max);
              }
            });
    List<String> lines = new ArrayList<>();
    double first = 0;
    try (BufferedReader out = process.inputReader()) {
      for (String line; (line = out.readLine()) != null; ) {
        first = lines.isEmpty() ? (System.nanoTime() - start) / 1e6 : first;
        lines.add(line);
      }
    }
    if (process.waitFor() != 0) {
      throw new IOException(builder.command() + " failed:\n" + String.join("\n", lines));
    }
    return new Run(lines, (System.nanoTime() - start) / 1e9, first, peak.get());
  }

  static Run java(Object... arguments) throws IOException, InterruptedException {
    return of(
        Map.of(),
        Stream.concat(Stream.of(JDK.resolve("bin/java")), Stream.of(arguments)).toArray());
  }

  /** A size from the process's status, or 0 once it has gone. */
  public static long megabytes(long pid, String field) {
    try {
      return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
          .filter(line -> line.startsWith(field + ":"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) >> 10)
          .sum();
    } catch (IOException gone) {
      return 0;
    }
  }

  boolean printed(String start) {
    return lines.stream().anyMatch(line -> line.startsWith(start));
  }

  /** The time that a build gives for its stages that start so. */
  double stageSeconds(String regex) {
    return lines.stream()
        .filter(line -> line.matches("(" + regex + ").* s\\)"))
        .mapToDouble(line -> Double.parseDouble(line.replaceAll(".*\\(| s\\)", "")))
        .sum();
  }
}
