package dev.cleave.benchmarks.chaos;

import java.time.Duration;
import java.nio.file.Files;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A service and its host, each started again when it dies, as by a kubelet. */
final class Replica {
  private static final Pattern PORT = Pattern.compile("Tomcat started on port (\\d+)");

  private final Path home;
  private final List<String> serve;
  private final List<String> host;
  private volatile @Nullable Process serviceProcess;
  private volatile @Nullable Process hostProcess;
  private volatile boolean stopped;

  /** 0 while no host listens. */
  volatile int port;

  Replica(String cleave, Path work, int number) throws IOException {
    home = Files.createDirectory(work.resolve("replica" + number));
    String socket = home.resolve("service.sock").toString();
    serve =
        List.of(cleave, "serve", work + "/dist", "--state", home + "/state", "--socket", socket, "--secrets", work + "/secrets.toml");
    host =
        List.of(
            Path.of(System.getProperty("java.home"), "bin/java").toString(),
            "-Xmx96m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
            "-Dcleave.service=" + socket, "-Dcleave.deadline=10s",
            "-jar", work + "/dist/host.jar", "--server.port=0");
    Thread.ofPlatform().daemon().start(() -> keep(true));
    Thread.ofPlatform().daemon().start(() -> keep(false));
  }

  private void keep(boolean service) {
    try {
      while (true) {
        Process process;
        synchronized (this) {
          if (stopped) {
            return;
          }
          process = new ProcessBuilder(service ? serve : host).redirectErrorStream(true).start();
          if (service) {
            serviceProcess = process;
          } else {
            hostProcess = process;
          }
        }
        try (Stream<String> lines = process.inputReader().lines()) {
          lines.map(PORT::matcher).filter(Matcher::find).forEach(found -> port = Integer.parseInt(found.group(1)));
        }
        process.waitFor();
        port = service ? port : 0;
        Thread.sleep(Duration.ofSeconds(1));
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  Optional<ProcessHandle> find(Victim victim) {
    Optional<ProcessHandle> service = Optional.ofNullable(serviceProcess).map(Process::toHandle);
    return (switch (victim) {
          case HOST -> Optional.ofNullable(hostProcess).map(Process::toHandle);
          case SERVICE -> service;
          case ENCLAVE -> service.flatMap(parent -> parent.children().findAny());
        })
        .filter(ProcessHandle::isAlive);
  }

  synchronized void stop() {
    stopped = true;
    find(Victim.HOST).ifPresent(ProcessHandle::destroy);
    find(Victim.SERVICE).ifPresent(ProcessHandle::destroy);
  }

  enum Victim {
    ENCLAVE,
    HOST,
    SERVICE
  }
}
