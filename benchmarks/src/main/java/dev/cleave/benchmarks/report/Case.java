package dev.cleave.benchmarks.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.cleave.benchmarks.Add;
import dev.cleave.benchmarks.Bytes;
import dev.cleave.benchmarks.EchoList;
import dev.cleave.benchmarks.EchoRecord;
import dev.cleave.benchmarks.Idle;
import dev.cleave.benchmarks.OneCore;
import dev.cleave.benchmarks.load.Loads;
import dev.cleave.benchmarks.peer.Jvm;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;

/** The cases and their targets. */
enum Case {
  ADD,
  RECORD,
  LIST,
  BYTES,
  ONECORE,
  SERVED,
  LOADS,
  IDLE;

  List<Row> measure(Harness jmh) throws RunnerException, IOException, InterruptedException {
    return switch (this) {
      case ADD -> {
        Scores add = jmh.run(Add.class, jmh.patient().addProfiler(GCProfiler.class));
        double cleave = add.nanos("cleave");
        yield List.of(
            Row.faster("add", cleave, "RMI", add.nanos("rmi"), 20),
            Row.faster("add", cleave, "gRPC", add.nanos("grpc"), 20),
            Row.within("add", cleave, "bare spin", add.nanos("spin"), 3),
            // JMH's own allocation shows as a fraction of a byte.
            Row.under("add, allocation on the host", add.bytesPerCall("cleave"), " B/call", 1));
      }
      case RECORD -> {
        Scores echo = jmh.run(EchoRecord.class, jmh.patient());
        yield List.of(Row.faster("record", echo.nanos("cleave"), "RMI", echo.nanos("rmi"), 10));
      }
      case LIST -> {
        Scores echo = jmh.run(EchoList.class, jmh.patient());
        yield List.of(Row.faster("list", echo.nanos("cleave"), "RMI", echo.nanos("rmi"), 5));
      }
      case BYTES -> {
        Scores bytes = jmh.run(Bytes.class, jmh.brief());
        yield List.of(
            Row.within("bytes", bytes.nanos("cleave"), "clone()", bytes.nanos("copy"), 4));
      }
      case ONECORE -> {
        Scores one =
            jmh.run(OneCore.class, jmh.patient().jvm(System.getProperty("cleave.oneCoreJava")));
        yield List.of(
            Row.within("onecore", one.nanos("cleave"), "Unix socket", one.nanos("socket"), 1.5));
      }
      case SERVED -> List.of(Served.measure(jmh));
      case LOADS -> {
        Scores loads = jmh.run(Loads.class, jmh.settled());
        yield List.of(
            load("steady", loads.of("steady")),
            load("bursty, 200 calls", loads.of("bursty")),
            load("long-call", loads.of("longCall")));
      }
      case IDLE -> List.of(Row.under("idle", idlePercent(), "% of a core", 1));
    };
  }

  private static Row load(String name, Stream<RunResult> results) {
    Map<String, Double> nanos =
        results.collect(toMap(result -> result.getParams().getParam("spinners"), Scores::nanos));
    var best =
        nanos.entrySet().stream()
            .filter(entry -> !entry.getKey().equals(Loads.ADAPTIVE))
            .min(Map.Entry.comparingByValue())
            .orElseThrow();
    return Row.within(
        name,
        requireNonNull(nanos.get(Loads.ADAPTIVE)),
        best.getKey() + " spinning",
        best.getValue(),
        1.1);
  }

  private static double idlePercent() throws IOException, InterruptedException {
    System.err.println("# Watching an idle host and enclave");
    Process host = Jvm.start(Idle.class);
    String percent = host.inputReader().readLine();
    if (host.waitFor() != 0 || percent == null) {
      throw new IOException("The idle case failed; its messages are above.");
    }
    return Double.parseDouble(percent);
  }
}
