package dev.cleave.benchmarks.service;

import dev.cleave.benchmarks.tcb.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A running signing service. */
record Service(Process process, String address, Path script) implements AutoCloseable {
  private static final int CONNECTIONS = 8;

  /** What wrk measured. */
  record Load(double perSecond, double slowMillis) {}

  /** The heap is fixed and touched, so that its growth is not taken for a leak. */
  static Service start(Path work, String classPath) throws IOException {
    Path script =
        Files.writeString(
            work.resolve("sign.lua"),
            """
            wrk.method = "POST"
            wrk.body = string.rep("x", 1024)
            done = function(all, latency)
              local e = all.errors
              print(string.format("%f %f %d", all.requests / all.duration * 1e6, latency:percentile(99) / 1e3,
                e.connect + e.read + e.write + e.status + e.timeout))
            end
            """);
    Process process =
        new ProcessBuilder(
                Run.JDK.resolve("bin/java").toString(),
                "-Xms128m",
                "-Xmx128m",
                "-XX:+AlwaysPreTouch",
                "-Djava.io.tmpdir=" + work,
                "-cp",
                classPath,
                "com.example.signing.Main",
                "0")
            .redirectError(work.resolve("errors").toFile())
            .start();
    String first = process.inputReader().readLine();
    if (first == null) {
      throw new IOException(
          "the service did not start: " + Files.readString(work.resolve("errors")));
    }
    return new Service(process, first.replace("Listening on ", ""), script);
  }

  Load load(int seconds) throws IOException, InterruptedException {
    String[] last =
        Run.of(
                Map.of(),
                "wrk",
                "-t1",
                "-c" + CONNECTIONS,
                "-d" + seconds,
                "-s",
                script,
                address + "/sign")
            .lines()
            .getLast()
            .split(" ", -1);
    if (!last[2].equals("0")) {
      throw new IOException(last[2] + " requests failed");
    }
    return new Load(Double.parseDouble(last[0]), Double.parseDouble(last[1]));
  }

  @Override
  public void close() {
    process.destroy();
  }
}
