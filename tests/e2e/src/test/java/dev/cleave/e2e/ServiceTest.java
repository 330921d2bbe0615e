package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cleave.boundary.inside.Door;
import dev.cleave.host.attach.Handshake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code cleave serve}, with several hosts. */
@Execution(ExecutionMode.SAME_THREAD)
class ServiceTest {
  private static final int SERVICE = 60001;
  private static final int HOST = 60002;
  private static final int VISITOR = 60124;
  private static final int STRANGER = 60003;

  private static App app;
  private static Served served;

  @BeforeAll
  static void serve() {
    app = Vault.app();
    served = Served.start(app.dist(), Vault.newState());
  }

  @AfterAll
  static void stop() {
    served.close();
    assertThat(served.socket()).doesNotExist();
  }

  private static int next() {
    return Integer.parseInt(served.host(app, "next").run().succeeded().out().strip());
  }

  @Test
  void staticsAreSharedAndCallsOutGoToTheHostThatCalled() {
    try (Command.Running first =
        served
            .host(app, "next", "wait", "caller")
            .env("JAVA_TOOL_OPTIONS", "-Dname=first")
            .start()) {
      int count = Integer.parseInt(first.readLine());
      Command second =
          app.split(Command.jdk17(), "next", "caller")
              .env("CLEAVE_SERVICE", served.socket().toString())
              .env("JAVA_TOOL_OPTIONS", "-Dname=second");
      assertThat(second.run().succeeded().lines())
          .containsExactly("" + (count + 1), "printed inside", "second");
      assertThat(first.finish().succeeded().lines()).endsWith("printed inside", "first");
    }
  }

  @Test
  void aHostsHandlesAreItsOwnAndAreFreedWhenItIsKilled() {
    Io.await(() -> served.call(Vault.Entries::alive) == 0);
    try (Command.Running first = served.host(app, "make:a", "make:private", "wait").start()) {
      first.readLine();
      String handle = first.readLine();
      assertThat(served.call(Vault.Entries::alive)).isEqualTo(2);
      assertThat(served.host(app, "make:b", "forge:" + handle).run().lines().getLast())
          .startsWith("EnclaveException")
          .contains("handle");
    }
    Io.await(() -> served.call(Vault.Entries::alive) == 0);
  }

  @Test
  void anObjectOfOneHostCanBeCalledForAnotherButNotGivenToIt() {
    try (Command.Running first = served.host(app, "keep:from the first", "wait").start()) {
      first.readLine();
      List<String> lines = served.host(app, "ask", "take").run().lines();
      assertThat(lines.getFirst()).isEqualTo("from the first");
      assertThat(lines.getLast()).contains("one host cannot be sent to another");
      first.finish().succeeded();
    }
    List<String> later = served.host(app, "ask", "next").run().lines();
    assertThat(later.getFirst()).contains("The host has left");
    assertThat(later.getLast()).containsOnlyDigits();
  }

  @Test
  void aHostThatTruncatesOrScramblesItsRegionHarmsNoOther() throws IOException {
    int before = next();
    for (boolean truncate : List.of(true, false)) {
      int expected = ++before;
      served.corruptRegion(truncate, () -> assertThat(next()).isEqualTo(expected));
    }
  }

  @Test
  void aSecondServiceTakesNeitherTheStateNorTheSocket() {
    assertThat(Served.command(app.dist(), served.state()).run().err())
        .contains("Another service", "--state");
    assertThat(
            Served.command(app.dist(), Vault.newState())
                .with("--socket", served.socket())
                .run()
                .err())
        .contains("is in use");
    assertThat(next()).isPositive();
  }

  @Test
  void onlyTheExpectedImageIsServedAndOnlyItsHostsAttach() {
    Path dist = Io.copy(app.dist(), Io.scratch().resolve("dist"));
    Io.write(dist.resolve("enclave/extra"), "");
    Path state = Vault.newState();
    Result refused = Served.command(dist, state).with("--expect", app.measurement()).run();
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err()).contains("not the expected one");
    try (Served other = Bank.serve()) {
      assertThat(other.host(app, "next").run().out()).contains("Deploy both from one build");
      Command either =
          app.split("next").env("CLEAVE_SERVICE", other.socket() + ":" + served.socket());
      assertThat(either.run().out().strip()).containsOnlyDigits();
    }
  }

  @Test
  void aHostCanWaitForItsService() {
    Path state = Vault.newState();
    Command.Running early =
        app.split("next", "wait", "next").env("CLEAVE_SERVICE", state + "/service.sock").start();
    assertThat(early.readLine()).contains("did not start", "cleave serve");
    try (early;
        Served _ = Served.start(app.dist(), state)) {
      early.writeLine();
      early.readLine();
      assertThat(early.readLine()).isEqualTo("1");
    }
  }

  private static Command as(int user, Command command) {
    return command.under("setpriv", "--reuid=" + user, "--regid=" + user, "--clear-groups");
  }

  @Test
  void aHostOfAnotherUserCallsEntriesAndReachesNothingElse(@TempDir Path top) throws IOException {
    assumeTrue(
        System.getProperty("user.name").equals("root"), "only root can run as several users");
    Files.setPosixFilePermissions(top, PosixFilePermissions.fromString("rwxr-xr-x"));
    Path dist = Io.copy(app.dist(), top.resolve("dist"));
    Path home = Files.createDirectory(top.resolve("service"));
    Files.setAttribute(home, "unix:uid", SERVICE);
    Path state = home.resolve("state");
    Path rules =
        Io.write(
            top.resolve("access.toml"),
            "[[allow]]\nusers = ['%d']\nentries = ['*']\n[[allow]]\nusers = ['%d']\nentries = ['*#caller']".formatted(HOST, VISITOR));
    Supplier<Command> serve =
        () ->
            as(
                SERVICE,
                Served.command(dist, state)
                    .with("--socket", home.resolve("s"), "--allow-user", HOST, "--access", rules));

    Files.setAttribute(dist.resolve("enclave/classes.jar"), "unix:uid", HOST);
    assertThat(serve.get().run().err()).contains("classes.jar belongs to " + HOST);
    Files.setAttribute(dist.resolve("enclave/classes.jar"), "unix:uid", 0);
    Files.setAttribute(dist, "unix:mode", 0777);
    assertThat(serve.get().run().err()).contains("Other users can write to " + dist);
    Files.setAttribute(dist, "unix:mode", 0755);

    try (Served own = Served.start(serve.get(), state)) {
      Io.delete(dist);
      assertThat(as(HOST, own.host(app, "next")).run().lines()).containsExactly("1");
      assertThat(as(STRANGER, own.host(app, "next")).run().out())
          .contains("user " + STRANGER + " may not attach");
      assertThat(as(VISITOR, own.host(app, "next", "caller")).run().out()).contains("does not let this user", "printed inside");
      assertThat(own.host(app, "next").run().out()).contains("user root may not attach");
      long enclave = own.running().enclave().pid();
      assertThat(Files.getAttribute(Path.of("/proc/" + own.running().process.pid()), "unix:uid"))
          .isEqualTo(SERVICE);
      for (Command attempt :
          List.of(
              new Command("cat", state.resolve("root.key")),
              new Command("cat", state.resolve("audit.log")),
              new Command("touch", state.resolve("image/classes.jar")),
              new Command("ls", Handshake.folderOf(own.socket())),
              new Command("rm", "-f", own.socket()),
              new Command("head", "-c1", "/proc/" + enclave + "/mem"))) {
        assertThat(as(HOST, attempt).env("LC_ALL", "C").run().err()).contains("Permission denied");
      }
      truncateInMidCall(as(HOST, own.host(app, "next", "spin").in(Io.scratch())));
      assertThat(as(HOST, own.host(app, "next")).run().out().strip()).containsOnlyDigits();
      assertThat(own.running().enclave().pid()).isEqualTo(enclave);
    }
  }

  /** Root can still reach the file behind a host's region. */
  private static void truncateInMidCall(Command spinning) {
    try (Command.Running host = spinning.start()) {
      host.readLine();
      Path process = Path.of("/proc/" + host.process.pid());
      String mapping =
          Io.read(process.resolve("maps"))
              .lines()
              .filter(line -> line.contains(Door.REGION))
              .findFirst()
              .orElseThrow();
      Path region =
          process.resolve("map_files").resolve(mapping.substring(0, mapping.indexOf(' ')));
      Result cut = new Command("truncate", "-s0", region).run();
      assumeTrue(cut.status() == 0, "this root may not open map_files");
      host.process.onExit().completeOnTimeout(null, 1, TimeUnit.SECONDS).join();
    }
  }

  @Test
  void systemdAcceptsTheUnit() {
    assumeTrue(
        new Command("sh", "-c", "command -v systemd-analyze").run().status() == 0,
        "systemd is not installed");
    String unit = Io.read(Command.ROOT.resolve("service/cleave@.service"));
    Path file =
        Io.write(
            Io.scratch().resolve("cleave@vault.service"),
            unit.replace("/opt/cleave/bin/cleave", Command.ROOT + "/cleave"));
    assertThat(
            new Command("systemd-analyze", "verify", "--man=no", file)
                .merged()
                .run()
                .succeeded()
                .out())
        .doesNotContain("cleave@vault");
  }
}
