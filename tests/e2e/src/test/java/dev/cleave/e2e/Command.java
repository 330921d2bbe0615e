package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A process to start. */
final class Command {
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
  static final Path TOOL = ROOT.resolve("cli/target/cleave.jar");
  static final Path JDK_25 = Path.of(System.getProperty("java.home"));

  /** These read no input, start nothing that outlives them, and leave nothing in their JVM. */
  private static final Set<String> REPEATABLE =
      Set.of("build", "suggest", "why", "report", "measure", "classpath");

  private int timeoutSeconds = 240;

  /** Where the tool's arguments start, for as long as a {@link Resident} could run them. */
  private OptionalInt forResident = OptionalInt.empty();

  private final ProcessBuilder builder;

  Command(Object... words) {
    builder = new ProcessBuilder(new ArrayList<>());
    with(words);
  }

  /**
   * The tool's jar, as {@code ./cleave} runs it. {@link #run} hands a build and the like to a
   * {@link Resident}, unless it needs a process of its own or {@code -Dafresh} is given.
   */
  static Command cleave(Object... arguments) {
    Command command =
        java(
            JDK_25,
            "-XX:+UseParallelGC",
            "-XX:NewSize=384m",
            "-XX:TieredStopAtLevel=1",
            "-XX:SharedArchiveFile=" + Archive.FILE,
            "-jar",
            TOOL);
    if (arguments.length > 0
        && REPEATABLE.contains(arguments[0].toString())
        && !Boolean.getBoolean("afresh")) {
      command.forResident = OptionalInt.of(command.builder.command().size());
    }
    return command.with(arguments);
  }

  /** It uses {@code ./cleave}, which must not build the tool again under the other tests. */
  static Command example(String name, Object... arguments) {
    Io.write(TOOL.resolveSibling("built"), "");
    return new Command(ROOT.resolve("examples/" + name + "/run")).with(arguments);
  }

  static Command java(Path jdk, Object... arguments) {
    return new Command(jdk.resolve("bin/java")).with(arguments);
  }

  /** A JDK 17, the oldest that the host supports. Without one, the calling test is skipped. */
  static Path jdk17() {
    Optional<Path> found =
        Stream.concat(
                Stream.ofNullable(System.getenv("CLEAVE_TEST_JDK17")).map(Path::of),
                Stream.ofNullable(new File("/usr/lib/jvm").listFiles())
                    .flatMap(Stream::of)
                    .map(File::toPath)
                    .sorted())
            .filter(
                home ->
                    Files.exists(home.resolve("release"))
                        && Io.read(home.resolve("release")).contains("JAVA_VERSION=\"17"))
            .findFirst();
    assumeTrue(found.isPresent(), "no JDK 17 is installed; set CLEAVE_TEST_JDK17 to one");
    return found.get();
  }

  Command with(Object... words) {
    Stream.of(words).map(Object::toString).forEach(builder.command()::add);
    return this;
  }

  /**
   * In a JVM of its own: one in which the tool has not run, and {@code Set.of} has another order.
   */
  Command afresh() {
    forResident = OptionalInt.empty();
    return this;
  }

  /** Runs this command through another, such as {@code taskset}. */
  Command under(Object... words) {
    builder.command().addAll(0, Stream.of(words).map(Object::toString).toList());
    return afresh();
  }

  /** Root passes the checks that confinement rests on, so root runs this as nobody. */
  Command unprivileged() {
    return System.getProperty("user.name").equals("root")
        ? under("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
            .env("HOME", "/nonexistent")
        : this;
  }

  /** For a command that builds the whole project. */
  Command patiently() {
    timeoutSeconds = 900;
    return this;
  }

  Command in(Path folder) {
    builder.directory(folder.toFile());
    return this;
  }

  Command env(String name, String value) {
    builder.environment().put(name, value);
    return afresh();
  }

  /** Standard error joins standard output, so their order shows. */
  Command merged() {
    builder.redirectErrorStream(true);
    return afresh();
  }

  Running start() {
    return new Running(Io.get(builder::start), timeoutSeconds);
  }

  Result run() {
    if (forResident.isPresent()) {
      List<String> words = builder.command();
      return Resident.run(
          Objects.requireNonNullElse(builder.directory(), new File(".")).toPath(),
          words.subList(forResident.getAsInt(), words.size()),
          timeoutSeconds);
    }
    try (Running running = start()) {
      return running.finish();
    }
  }

  /** The tool's classes, archived once: the tests start it hundreds of times. */
  private static final class Archive {
    static final Path FILE = Io.scratch().resolve("cleave.jsa");

    static {
      Path example = ROOT.resolve("examples/token-vault/target/token-vault.jar");
      java(
              JDK_25,
              "-XX:+UseParallelGC",
              "-XX:TieredStopAtLevel=1",
              "-XX:ArchiveClassesAtExit=" + FILE,
              "-jar",
              TOOL,
              "build",
              example,
              "--out",
              Io.scratch())
          .run()
          .succeeded();
    }
  }

  /** A process that is killed, at the latest, when the test leaves it or takes too long. */
  static final class Running implements AutoCloseable {
    final Process process;
    private final BufferedReader out;
    private final FutureTask<String> err;
    private String lastLine = "";

    private Running(Process process, int timeoutSeconds) {
      this.process = process;
      out = process.inputReader(UTF_8);
      err = new FutureTask<>(() -> new String(process.getErrorStream().readAllBytes(), UTF_8));
      Thread.ofPlatform().daemon().start(err);
      CompletableFuture.delayedExecutor(timeoutSeconds, TimeUnit.SECONDS, Runnable::run)
          .execute(
              () -> {
                // A script's children would keep its output open, and the test waiting.
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                close();
              });
    }

    String readLine() {
      String line = Io.get(out::readLine);
      assertThat(line)
          .as(() -> "a line of output, after " + lastLine + "\n" + Io.get(err::get))
          .isNotNull();
      lastLine = line;
      return line;
    }

    void writeLine() {
      Io.run(
          () -> {
            process.getOutputStream().write('\n');
            process.getOutputStream().flush();
          });
    }

    void tell(String line) {
      Io.run(() -> process.getOutputStream().write(line.getBytes(UTF_8)));
      writeLine();
    }

    String ask(String line) {
      tell(line);
      return readLine();
    }

    /** Returns once it has gone. */
    void killEnclave() {
      List<ProcessHandle> children = process.children().toList();
      assertThat(children).isNotEmpty();
      children.forEach(ProcessHandle::destroyForcibly);
      children.forEach(child -> child.onExit().join());
    }

    ProcessHandle enclave() {
      return process.children().findFirst().orElseThrow();
    }

    Result finish() {
      return Io.get(
          () -> {
            process.getOutputStream().close();
            String rest = out.readAllAsString();
            return new Result(process.waitFor(), rest, err.get());
          });
    }

    @Override
    public void close() {
      process.toHandle().destroyForcibly();
    }
  }
}
