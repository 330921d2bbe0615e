package dev.cleave.benchmarks.service;

import com.sun.tools.attach.VirtualMachine;
import dev.cleave.benchmarks.tcb.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/**
 * Takes the unsplit service's class path, a folder that holds its {@code dist}, and perhaps {@code
 * soak}.
 */
public final class Main {
  private static final int WARM_SECONDS = 90;
  private static final int ROUNDS = 31;
  private static final int ROUND_SECONDS = 2;
  private static final int SOAK_MINUTES = 10;

  private Main() {}

  public static void main(String[] args) throws Exception {
    Path work = Path.of(args[1]);
    try (Service split = Service.start(work, work.resolve("dist/host.jar").toString())) {
      if (List.of(args).contains("soak")) {
        soak(split);
        return;
      }
      try (Service unsplit = Service.start(work, args[0])) {
        compare(unsplit, split);
      }
    }
  }

  /** The two take short turns, and each pair gives a ratio, so the machine's moods cancel. */
  private static void compare(Service unsplit, Service split)
      throws IOException, InterruptedException {
    List<Service.Load> before = new ArrayList<>();
    List<Service.Load> after = new ArrayList<>();
    unsplit.load(WARM_SECONDS);
    split.load(WARM_SECONDS);
    for (int round = 0; round < ROUNDS; round++) {
      before.add(unsplit.load(ROUND_SECONDS));
      after.add(split.load(ROUND_SECONDS));
    }
    System.out.println(
        "| Figure | Unsplit | Split | Ratio | Middle half | Target |\n|---|---|---|---|---|---|");
    row("signatures a second", before, after, Service.Load::perSecond, "at least 0.95");
    row("99th percentile, ms", before, after, Service.Load::slowMillis, "at most 1.10");
  }

  private static void row(
      String name,
      List<Service.Load> before,
      List<Service.Load> after,
      ToDoubleFunction<Service.Load> figure,
      String target) {
    double[] ratios =
        IntStream.range(0, ROUNDS)
            .mapToDouble(
                i -> figure.applyAsDouble(after.get(i)) / figure.applyAsDouble(before.get(i)))
            .sorted()
            .toArray();
    System.out.printf(
        Locale.ROOT,
        "| %s | %,.1f | %,.1f | %.3f | %.2f to %.2f | %s |%n",
        name,
        before.stream().mapToDouble(figure).sorted().toArray()[ROUNDS / 2],
        after.stream().mapToDouble(figure).sorted().toArray()[ROUNDS / 2],
        ratios[ROUNDS / 2],
        ratios[ROUNDS / 4],
        ratios[3 * ROUNDS / 4],
        target);
  }

  @SuppressWarnings("BanJNDI") // The address is that of its own child process, on loopback.
  private static void soak(Service split) throws Exception {
    long host = split.process().pid();
    long enclave = split.process().children().findFirst().orElseThrow().pid();
    JMXServiceURL address =
        new JMXServiceURL(VirtualMachine.attach(Long.toString(host)).startLocalManagementAgent());
    System.out.println(
        "| Minute | Calls | Host, MB | Enclave, MB | Handles to the enclave | Handles to the host"
            + " |\n"
            + "|---|---|---|---|---|---|");
    try (JMXConnector connector = JMXConnectorFactory.connect(address)) {
      MBeanServerConnection beans = connector.getMBeanServerConnection();
      double calls = 0;
      for (int minute = 1; minute <= SOAK_MINUTES; minute++) {
        calls += 60 * split.load(60).perSecond();
        ObjectName boundary =
            beans.queryNames(new ObjectName("dev.cleave:type=Boundary,*"), null).iterator().next();
        System.out.printf(
            Locale.ROOT,
            "| %d | %,.0f | %d | %d | %s | %s |%n",
            minute,
            calls,
            Run.megabytes(host, "VmRSS"),
            Run.megabytes(enclave, "VmRSS"),
            beans.getAttribute(boundary, "EnclaveObjects"),
            beans.getAttribute(boundary, "HostObjects"));
      }
    }
  }
}
