package dev.cleave.benchmarks;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Prints the percentage of one core that host and enclave use together once calls have stopped. */
public final class Idle {
  private static final int BURST = 100_000;
  private static final Duration SETTLING = Duration.ofSeconds(3);
  private static final Duration WATCHED = Duration.ofSeconds(10);

  private Idle() {}

  public static void main(String[] args) throws InterruptedException {
    Split split = new Split();
    split.requireEnclave();
    List<ProcessHandle> processes =
        Stream.concat(Stream.of(ProcessHandle.current()), ProcessHandle.current().descendants())
            .toList();
    if (processes.size() < 2) {
      throw new IllegalStateException("The enclave's process is not a child of this one.");
    }
    for (int i = 0; i < BURST; i++) {
      split.subject.add(i, i);
    }
    Thread.sleep(SETTLING);
    long before = cpuNanos(processes);
    long start = System.nanoTime();
    Thread.sleep(WATCHED);
    System.out.println(100.0 * (cpuNanos(processes) - before) / (System.nanoTime() - start));
  }

  private static long cpuNanos(List<ProcessHandle> processes) {
    return processes.stream()
        .mapToLong(process -> process.info().totalCpuDuration().orElseThrow().toNanos())
        .sum();
  }
}
