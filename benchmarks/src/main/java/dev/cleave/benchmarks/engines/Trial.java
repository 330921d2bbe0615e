package dev.cleave.benchmarks.engines;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * One run of a command.
 *
 * @param seconds of the whole, and of each part for which it printed {@code time PART SECONDS}
 * @param results its lines that start with {@code result:}
 * @param hostMegabytes the peak resident memory of its own process
 * @param enclaveMegabytes the same of its largest child
 */
record Trial(
    Map<String, Double> seconds, List<String> results, long hostMegabytes, long enclaveMegabytes) {
  /** Commands write here, and each finds it empty. */
  private static final Path OUTPUT = Path.of("out");

  static Trial of(List<String> command) throws IOException, InterruptedException {
    clearOutput();
    Path log = Path.of("trial.log");
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Map<Long, Long> peaks = new HashMap<>();
    while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
      Stream.concat(Stream.of(process.toHandle()), process.children())
          .forEach(one -> peaks.merge(one.pid(), peakOf(one), Math::max));
    }
    Map<String, Double> seconds = new LinkedHashMap<>();
    seconds.put("whole run", (System.nanoTime() - start) / 1e9);
    List<String> lines = Files.readAllLines(log);
    if (process.exitValue() != 0) {
      throw new IOException(command + " failed:\n" + String.join("\n", lines));
    }
    lines.stream()
        .filter(line -> line.startsWith("time "))
        .map(line -> line.split(" ", -1))
        .forEach(words -> seconds.put(words[1], Double.parseDouble(words[2])));
    long host = peaks.getOrDefault(process.pid(), 0L);
    peaks.remove(process.pid());
    return new Trial(
        seconds,
        lines.stream().filter(line -> line.startsWith("result:")).toList(),
        host,
        peaks.values().stream().max(Long::compare).orElse(0L));
  }

  private static long peakOf(ProcessHandle process) {
    try {
      List<String> status = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"));
      // A child that has not yet become another program shows its parent's memory.
      return status.stream()
          .filter(line -> line.startsWith("VmHWM:") && status.getFirst().endsWith("java"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }

  private static void clearOutput() throws IOException {
    try (Stream<Path> all = Files.walk(Files.createDirectories(OUTPUT))) {
      for (Path path : all.skip(1).sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
