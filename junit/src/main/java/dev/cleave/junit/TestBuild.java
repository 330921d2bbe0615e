package dev.cleave.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.tooling.Jdks;
import dev.cleave.tooling.Tool;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Splits what is on this JVM's class path. The tests count as host code, so what they call becomes
 * an entry.
 */
final class TestBuild {
  private static final String TOOL = "dev/cleave/junit/tool/";

  /** What runs the tests, and must not be loaded a second time. */
  private static final Pattern RUNNERS =
      Pattern.compile(
          "(junit|opentest4j|apiguardian|surefire|common-java5|maven-surefire|gradle-worker|idea_rt|cleave-(junit|tooling)).*\\.jar");

  private static final Pattern NEXT_STEP = Pattern.compile("(Deploy|Run) it:");

  private final Path folder;
  private final Tool tool;
  private final List<String> arguments;

  TestBuild() throws IOException {
    String usual = Files.exists(Path.of("pom.xml")) ? "target" : "build";
    folder =
        Files.createDirectories(
                Path.of(System.getProperty("cleave.tests.out", usual + "/cleave-tests")))
            .toAbsolutePath();
    tool = new Tool(Jdks.find(List::of), unpackTool(), Path.of("").toAbsolutePath());
    List<Path> classPath =
        Stream.of(System.getProperty("java.class.path", "").split(File.pathSeparator, -1))
            .filter(
                entry -> !entry.isEmpty() && !RUNNERS.matcher(new File(entry).getName()).matches())
            .map(Path::of)
            .filter(Files::exists)
            .toList();
    // Every build tool and IDE puts the tests' own classes first.
    arguments =
        new ArrayList<>(Tool.naming(classPath.get(0), classPath.stream().skip(1), Stream.empty()));
    arguments.add("--library");
    arguments.addAll(Tool.words(System.getProperty("cleave.tests.options", "")));
  }

  /** The command's jars travel inside this one, so that they stay off the tests' class path. */
  private List<Path> unpackTool() throws IOException {
    List<Path> jars = new ArrayList<>();
    JarURLConnection own =
        (JarURLConnection)
            requireNonNull(TestBuild.class.getResource("TestBuild.class")).openConnection();
    own.setUseCaches(false);
    try (JarFile jar = own.getJarFile()) {
      for (JarEntry entry :
          jar.stream().filter(file -> file.getName().matches(TOOL + "[^/]+\\.jar")).toList()) {
        Path target =
            Files.createDirectories(folder.resolve("tool"))
                .resolve(entry.getName().substring(TOOL.length()));
        // Several test JVMs may do this at once.
        Path draft = Files.createTempFile(folder.resolve("tool"), "draft", "");
        Files.write(draft, jar.getInputStream(entry).readAllBytes());
        jars.add(Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE));
      }
    }
    return jars;
  }

  private List<String> command(String... first) {
    return Stream.concat(Stream.of(first), arguments.stream()).toList();
  }

  /** Returns the folder of the split program. */
  Path split() throws IOException {
    Path dist = folder.resolve("dist");
    try (FileChannel turn =
        FileChannel.open(
            folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      turn.lock();
      tool.run(
          command("build", "--if-changed", "--no-pack", "--out=" + dist),
          TestBuild::inform,
          line -> System.err.println("cleave: " + line));
    }
    return dist;
  }

  /** This image has the tests' entries too, so nobody is told to deploy it. */
  private static void inform(String line) {
    if (!NEXT_STEP.matcher(line).lookingAt()) {
      System.err.println(line);
    }
  }

  /** The same for a program that records what it reaches. The trace is written as this JVM ends. */
  Path tracing() throws IOException {
    Process tracer =
        tool.command(
                command(
                    "trace",
                    "--attach",
                    "--out=" + System.getProperty("cleave.tests.trace", "enclave.trace")))
            .start();
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    Thread listener = new Thread(() -> gather(tracer.getErrorStream(), said), "cleave-trace");
    listener.setDaemon(true);
    listener.start();
    String dist = tracer.inputReader(UTF_8).readLine();
    Runnable finish =
        () -> {
          try {
            tracer.getOutputStream().close();
            listener.join();
          } catch (IOException | InterruptedException e) {
            tracer.destroy();
          }
        };
    if (dist == null) {
      finish.run();
      throw new IOException(said.toString(UTF_8));
    }
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  finish.run();
                  System.err.print(said.toString(UTF_8));
                }));
    return Path.of(dist);
  }

  private static void gather(InputStream from, OutputStream to) {
    try (from) {
      from.transferTo(to);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
