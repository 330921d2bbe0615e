package dev.cleave.benchmarks.backends;

import dev.cleave.benchmarks.subject.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntSupplier;

/** One launch. It prints seconds to the first reply, µs for a small call and for 1 MiB, and MB. */
public final class Probe {
  private static final long ROUND_NANOS = 500_000_000;

  /** An emulated JVM takes that long to compile the call's path. */
  private static final int WARMING_ROUNDS = 30;

  private static final int ROUNDS = 7;

  private Probe() {}

  public static void main(String[] args) throws IOException {
    long began = System.nanoTime();
    Subject subject = new Subject();
    if (!subject.isInside()) {
      throw new IllegalStateException("Put dist/host.jar first on the class path.");
    }
    double start = (System.nanoTime() - began) / 1e9;
    long kilobytes = 0;
    for (ProcessHandle child : ProcessHandle.current().descendants().toList()) {
      for (String line : Files.readAllLines(Path.of("/proc/" + child.pid() + "/status"))) {
        kilobytes += line.startsWith("VmRSS") ? Long.parseLong(line.replaceAll("\\D", "")) : 0;
      }
    }
    byte[] large = new byte[1 << 20];
    System.out.printf(
        Locale.ROOT,
        "%.2f %.2f %.0f %d%n",
        start,
        micros(() -> subject.add(20, 22), WARMING_ROUNDS),
        micros(() -> subject.length(large), ROUNDS),
        kilobytes >> 10);
  }

  private static double micros(IntSupplier call, int warming) {
    double[] rounds = new double[ROUNDS];
    for (int round = -warming; round < ROUNDS; round++) {
      long began = System.nanoTime();
      long calls = 0;
      long took = 0;
      for (; took < ROUND_NANOS; took = System.nanoTime() - began) {
        calls += Integer.signum(call.getAsInt());
      }
      rounds[Math.max(0, round)] = took / 1e3 / calls;
    }
    Arrays.sort(rounds);
    return rounds[ROUNDS / 2];
  }
}
