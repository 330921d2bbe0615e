package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the process back end keeps in and out, for a user without privileges. */
class ConfinementTest {
  private static final String PROBES =
      """
      import java.io.*; import java.net.*; import java.nio.channels.*; import java.nio.file.*;
      import java.util.concurrent.*;
      @Trusted class Probe {
        static String attempt(String what, String target) {
          try {
            switch (what) {
              case "read" -> Files.readAllBytes(Path.of(target));
              case "stream" -> new FileInputStream(target).close();
              case "list" -> Files.list(Path.of(target)).close();
              case "write" -> Files.writeString(Path.of(target), "x");
              case "delete" -> Files.delete(Path.of(target));
              case "connect" -> new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(target)).close();
              case "channel" -> SocketChannel.open(UnixDomainSocketAddress.of(target)).close();
              case "datagram" -> new DatagramSocket(0, InetAddress.getLoopbackAddress()).close();
              case "exec" -> new ProcessBuilder(target).start().waitFor();
              default -> throw new AssertionError(what);
            }
            return "allowed";
          } catch (IOException | InterruptedException e) {
            return "denied";
          }
        }
        static String onNewThread(String what, String target) {
          return CompletableFuture.supplyAsync(() -> attempt(what, target), job -> new Thread(job).start()).join();
        }
        static String surroundings() {
          return Enclave.isInside() + " " + System.getenv() + " " + System.getProperty("smuggled");
        }
        static void block() throws InterruptedException { System.out.println("blocked"); Thread.sleep(600_000); }
      }
      public class Main {
        public static void main(String[] args) throws Exception {
          if (args[0].equals("wait")) {
            System.out.println("before");
            System.in.read();
            System.out.println(Enclave.isInside() + " " + Probe.surroundings());
            System.in.read();
          } else if (args[0].equals("block")) {
            for (int i = 0; i < 2; i++) {
              try { Probe.block(); } catch (EnclaveLostException e) { System.out.println(e.getMessage()); }
            }
          } else {
            for (int i = 0; i < args.length; i += 2) {
              System.out.println(Probe.attempt(args[i], args[i + 1]) + " " + Probe.onNewThread(args[i], args[i + 1]));
            }
          }
        }
      }
      """;

  private static App app;
  private static Result build;

  @BeforeAll
  static void build() {
    app = App.of(PROBES);
    build = app.build().succeeded();
  }

  /** The unsplit run shows that the same user could do it, so a denial is the enclave's doing. */
  private static void assertDeniedOnlyInside(Object... probes) {
    assertThat(app.split(probes).unprivileged().run().succeeded().lines())
        .hasSize(probes.length / 2)
        .containsOnly("denied denied");
    String plain = app.jar() + ":" + Io.copy(App.API, Io.scratch().resolve("api"));
    assertThat(
            Command.java(Command.JDK_25, "-cp", plain, "app.Main")
                .with(probes)
                .unprivileged()
                .run()
                .succeeded()
                .lines())
        .hasSize(probes.length / 2)
        .allMatch(line -> line.startsWith("allowed"));
  }

  @Test
  void trustedCodeCannotUseFiles() {
    Path folder = Io.scratch();
    Path file = Io.write(folder.resolve("data"), "data");
    assertDeniedOnlyInside(
        "read",
        file,
        "stream",
        file,
        "read",
        "/etc/passwd",
        "read",
        "/proc/self/status",
        "read",
        app.dist().resolve("host.jar"),
        "list",
        folder,
        "write",
        folder.resolve("new"),
        "delete",
        file);
  }

  @Test
  void trustedCodeCannotConnect() throws IOException {
    Path path = Io.scratch().resolve("socket");
    try (ServerSocket tcp = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
        ServerSocketChannel unix = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      unix.bind(UnixDomainSocketAddress.of(path));
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxrwxrwx"));
      assertDeniedOnlyInside("connect", tcp.getLocalPort(), "channel", path, "datagram", "-");
    }
  }

  @Test
  void trustedCodeCannotStartProcesses() {
    assertDeniedOnlyInside(
        "exec", "/bin/true", "exec", app.dist().resolve("enclave/runtime/bin/java"));
  }

  @Test
  void theBuildWarnsOfEachWithItsLine() {
    assertThat(build.err())
        .containsPattern(
            "warning: app.Probe.attempt\\(Main.java:7\\): .*Files#readAllBytes.* no files")
        .containsPattern("warning: app.Probe.attempt\\(Main.java:12\\): .*Socket.* no network")
        .containsPattern("warning: app.Probe.attempt\\(Main.java:15\\): .*cannot start processes");
  }

  @Test
  void theHostsUserCannotReadTheEnclavesMemory() {
    try (Command.Running host = started(app.split("wait").unprivileged())) {
      host.readLine();
      assertThat(openMemory(host.process.toHandle()).status())
          .as("the same probe on the host")
          .isIn(0, yamaDenies());
      Result probe = openMemory(host.enclave());
      assertThat(probe.status()).isNotZero();
      assertThat(probe.err()).contains("Permission denied");
      Result attach =
          new Command(
                  Command.JDK_25.resolve("bin/jcmd"),
                  "-J-Dsun.tools.attach.attachTimeout=1000",
                  host.enclave().pid(),
                  "VM.version")
              .unprivileged()
              .run();
      assertThat(attach.status()).isNotZero();
      assertThat(host.enclave().isAlive()).isTrue();
    }
  }

  /** Reading the maps takes the same check as a debugger does, apart from Yama's. */
  private static Result openMemory(ProcessHandle process) {
    return new Command(
            "sh",
            "-c",
            "head -c 1 /proc/$0/maps /proc/$0/environ && exec 3</proc/$0/mem",
            process.pid())
        .env("LC_ALL", "C")
        .unprivileged()
        .run();
  }

  /** Where Yama is on, the shell cannot open any other process's memory, and exits with 2. */
  private static int yamaDenies() {
    Path scope = Path.of("/proc/sys/kernel/yama/ptrace_scope");
    return Files.exists(scope) && !Io.read(scope).startsWith("0") ? 2 : 0;
  }

  @Test
  void everyThreadIsConfined() {
    try (Command.Running host = started(app.split("wait").unprivileged())) {
      host.readLine();
      Path proc = Path.of("/proc/" + host.enclave().pid());
      File[] threads = proc.resolve("task").toFile().listFiles();
      assertThat(threads).hasSizeGreaterThan(5);
      for (File thread : threads) {
        Path status = thread.toPath().resolve("status");
        // Compiler threads come and go.
        if (Files.exists(status)) {
          assertThat(Io.read(status)).contains("Seccomp:\t2", "NoNewPrivs:\t1");
        }
      }
      assertThat(Io.read(proc.resolve("limits"))).containsPattern("Max core file size +0 +0");
      assertThat(Io.read(Path.of("/proc/" + host.process.pid() + "/maps")))
          .containsPattern("cleave-\\d+\\.region \\(deleted\\)");
    }
  }

  @Test
  void nothingIsInheritedFromTheHostsEnvironment() {
    Command command =
        app.split("wait")
            .env("JAVA_TOOL_OPTIONS", "-Dsmuggled=1")
            .env("JDK_JAVA_OPTIONS", "-Dsmuggled=2")
            .env("_JAVA_OPTIONS", "-Dsmuggled=3")
            .env("LD_PRELOAD", "libm.so.6");
    try (Command.Running host = started(command)) {
      assertThat(host.readLine()).isEqualTo("false true {} null");
    }
  }

  @Test
  void theEnclaveStartsOnFirstUseAndEndsWithTheHost() {
    try (Command.Running host = started(app.split("wait"))) {
      host.readLine();
      ProcessHandle enclave = host.enclave();
      host.finish().succeeded();
      awaitEnd(enclave);
    }
  }

  @Test
  void theEnclaveEndsWhenTheHostIsKilledEvenIfItCannotRun() {
    try (Command.Running host = app.split("block").unprivileged().start()) {
      assertThat(host.readLine()).isEqualTo("blocked");
      ProcessHandle enclave = host.enclave();
      new Command("sh", "-c", "kill -STOP $0", enclave.pid()).run().succeeded();
      host.process.destroyForcibly();
      awaitEnd(enclave);
    }
  }

  @Test
  void withoutRestartsPendingAndLaterCallsFailWhenTheEnclaveDies() {
    try (Command.Running host = app.split("block").env("CLEAVE_RESTART", "false").start()) {
      assertThat(host.readLine()).isEqualTo("blocked");
      host.enclave().destroyForcibly();
      assertThat(host.finish().succeeded().lines())
          .containsExactly(
              "The enclave was killed by signal 9.", "The enclave was killed by signal 9.");
    }
  }

  @ParameterizedTest
  @CsvSource({"landlock, 444, 444", "seccomp, 317, 277"})
  @Thorough
  void aMissingProtectionIsNamedAndNeedsAnInsecureOption(String protection, int x86, int arm) {
    int call = System.getProperty("os.arch").equals("amd64") ? x86 : arm;
    Result refused = app.split("list", "/nowhere").under(KernelWithout.launcher(call)).run();
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err())
        .containsIgnoringCase("does not offer " + protection)
        .contains("--insecure-without " + protection);

    App lenient = App.of(PROBES).built("--insecure-without", protection);
    assertThat(lenient.measurement()).isNotEqualTo(app.measurement());
    Result run =
        lenient.split("list", "/nowhere").under(KernelWithout.launcher(call)).run().succeeded();
    assertThat(run.err()).contains("insecure: the enclave runs without " + protection);
    assertThat(lenient.split("read", "/etc/passwd", "exec", "/bin/true").run().lines())
        .as("where the kernel has it")
        .containsOnly("denied denied");
  }

  private static Command.Running started(Command command) {
    Command.Running host = command.start();
    assertThat(host.readLine()).isEqualTo("before");
    assertThat(host.process.children()).isEmpty();
    host.writeLine();
    return host;
  }

  /** An orphan stays a zombie where process 1 does not reap. */
  private static void awaitEnd(ProcessHandle process) {
    for (int i = 0; i < 600 && isRunning(process); i++) {
      Io.run(() -> Thread.sleep(50));
    }
    assertThat(isRunning(process)).isFalse();
  }

  private static boolean isRunning(ProcessHandle process) {
    try {
      return !Files.readString(Path.of("/proc/" + process.pid() + "/status")).contains("State:\tZ");
    } catch (IOException gone) {
      return false;
    }
  }
}
