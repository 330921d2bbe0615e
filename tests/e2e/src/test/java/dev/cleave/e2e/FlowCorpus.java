package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The programs of {@code tests/flows} in one application, with a granted folder and server. */
final class FlowCorpus implements AutoCloseable {
  /** They differ in every digit, and not in length. */
  static final String ONE_SECRET = "4111935270648213";

  static final String OTHER_SECRET = "7302518846097564";

  /** Starts the driver's line for an exception that a program did not catch. */
  static final String THREW = "threw ";

  private static final Path MODULE = Command.ROOT.resolve("tests/flows");
  private static final Path CLASSES = MODULE.resolve("target/test-classes");
  private static final String END = "-- end of program --";
  private static final String LOG_TIME = "\\w{3} \\d\\d, \\d{4} [\\d:]+\\h[AP]M ";

  private final Path folder = Io.scratch();
  private final ServerSocketChannel server = Io.get(FlowCorpus::listen);
  private final int port = server.socket().getLocalPort();
  private final App app = App.of(application());

  /** The settings are lines of {@code cleave.toml}. */
  FlowCorpus(String settings) {
    app.configured(
        """
        %s
        %s
        [grants]
        env = ["FLOWS_VALUE", "FLOWS_FOLDER", "FLOWS_PORT"]
        write = ["%s"]
        connect = ["127.0.0.1:%d"]
        """
            .formatted(settings, Io.read(MODULE.resolve("cleave.toml")), folder, port));
  }

  /** Returns names such as {@code leaks.getter}. */
  static List<String> programs(String... kinds) {
    return Stream.of(kinds)
        .flatMap(
            kind ->
                Stream.of(CLASSES.resolve("flows/" + kind).toFile().list())
                    .map(name -> kind + "." + name))
        .sorted()
        .toList();
  }

  static List<String> all() {
    return programs("leaks", "implicit", "safe", "undecided");
  }

  private static Map<String, byte[]> application() {
    Map<String, byte[]> files = App.compile(17, List.of(CLASSES), driver());
    files.putAll(Io.files(CLASSES));
    return files;
  }

  /** Runs each program that a line of its input names. */
  private static String driver() {
    String cases =
        all().stream()
            .map("case \"%s\" -> flows.%1$s.Main.main(args);"::formatted)
            .collect(joining());
    return """
    public class Main {
      public static void main(String[] args) {
        Scanner names = new Scanner(System.in);
        while (names.hasNextLine()) {
          try {
            switch (names.nextLine()) { %s }
          } catch (Exception e) {
            print(e);
          }
          System.out.println("\\n%s");
        }
      }

      static void print(Throwable e) {
        System.out.println("%s" + e);
        for (Throwable suppressed : e.getSuppressed()) print(suppressed);
        if (e.getCause() != null) print(e.getCause());
      }
    }
    """
        .formatted(cases, END, THREW);
  }

  private static ServerSocketChannel listen() throws IOException {
    ServerSocketChannel server = ServerSocketChannel.open();
    server
        .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
        .configureBlocking(false);
    return server;
  }

  App app() {
    return app;
  }

  /** Returns all that the host sees of each program: its output, its files and what it sends. */
  Map<String, String> run(String secret) {
    Map<Boolean, List<String>> needsService =
        all().stream().collect(partitioningBy(name -> name.contains(".provisioned")));
    Command host = app.split().env("CLEAVE_STATE", Vault.newState().toString());
    Map<String, String> seen = observe(given(host, secret), needsService.get(false));
    try (Served served = serve(secret)) {
      seen.putAll(observe(given(served.host(app), secret), needsService.get(true)));
    }
    return seen;
  }

  private Command given(Command command, String secret) {
    return command
        .env("FLOWS_VALUE", secret)
        .env("FLOWS_FOLDER", folder.toString())
        .env("FLOWS_PORT", Integer.toString(port));
  }

  private Served serve(String secret) {
    Path secrets = Io.scratch();
    Path key = Io.write(secrets.resolve("key"), secret);
    Path list = Io.write(secrets.resolve("secrets.toml"), "[api-key]\nfile = 'key'");
    Io.run(() -> Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------")));
    Path state = Vault.newState();
    return Served.start(
        Command.cleave("serve", app.dist(), "--state", state, "--secrets", list), state);
  }

  private Map<String, String> observe(Command host, List<String> programs) {
    Map<String, String> seen = new TreeMap<>();
    try (Command.Running driver = host.merged().start()) {
      for (String program : programs) {
        seen.put(program, output(driver, program) + takeFiles() + Io.get(this::takeConnections));
      }
      driver.finish().succeeded();
    }
    return seen;
  }

  private static String output(Command.Running driver, String program) {
    driver.tell(program);
    return Stream.generate(driver::readLine)
        .takeWhile(line -> !line.equals(END))
        // A printed stack shows whether the call came by a lane or by the ring.
        .filter(line -> !line.startsWith("\tat "))
        .map(line -> line.replaceFirst(LOG_TIME, ""))
        .collect(joining("\n"));
  }

  private String takeFiles() {
    StringBuilder seen = new StringBuilder();
    Io.files(folder)
        .forEach(
            (name, bytes) -> {
              seen.append("\nfile %s: %s".formatted(name, new String(bytes, ISO_8859_1)));
              Io.run(() -> Files.delete(folder.resolve(name)));
            });
    return seen.toString();
  }

  /** A program has closed its connections by now, and they wait in the server's backlog. */
  private String takeConnections() throws IOException {
    try (SocketChannel connection = server.accept()) {
      if (connection == null) {
        return "";
      }
      connection.socket().setSoTimeout(30_000);
      byte[] sent = connection.socket().getInputStream().readAllBytes();
      return "\nsent: " + new String(sent, ISO_8859_1) + takeConnections();
    }
  }

  @Override
  public void close() {
    Io.run(server::close);
  }
}
