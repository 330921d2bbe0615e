package dev.cleave.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;

/** A small application, compiled from text in a folder of its own. */
record App(Path folder) {
  static final Path API = Command.ROOT.resolve("api/target/classes");

  /** On the first line, so that the line numbers in messages are those of the text. */
  private static final String IMPORTS = "import dev.cleave.*; import java.util.*; ";

  /** The source holds a class {@code Main}, which is put in package {@code app}. */
  static App of(String source) {
    return of(compile(17, List.of(), source));
  }

  /** The same with the store, which is bundled into the jar. */
  static App withStore(String source) {
    Path store = Command.ROOT.resolve("store/target/classes");
    Map<String, byte[]> entries =
        compile(17, List.of(store), "import dev.cleave.store.*; " + source);
    entries.putAll(Io.files(store));
    return of(entries);
  }

  static App of(Map<String, byte[]> entries, String... headers) {
    App app = new App(Io.scratch());
    Io.jar(
        app.jar(),
        entries,
        Stream.concat(Stream.of("Main-Class: app.Main"), Stream.of(headers))
            .toArray(String[]::new));
    return app;
  }

  static SortedMap<String, byte[]> compile(int release, List<Path> classPath, String source) {
    return javac(release, classPath, Map.of("Main.java", "package app; " + IMPORTS + source));
  }

  /** Compiles files, given by name. With a module-info.java, the libraries are modules. */
  static SortedMap<String, byte[]> javac(
      int release, List<Path> libraries, Map<String, String> sources) {
    Path folder = Io.scratch();
    StringWriter said = new StringWriter();
    PrintWriter log = new PrintWriter(said);
    boolean modular = sources.containsKey("module-info.java");
    String path =
        Stream.concat(modular ? Stream.empty() : Stream.of(API), libraries.stream())
            .map(Path::toString)
            .collect(joining(":"));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--release",
                "" + release,
                "-proc:none",
                modular && !path.isEmpty() ? "-p" : "-cp",
                path,
                "-d",
                folder + "/classes"));
    sources.forEach((name, text) -> arguments.add(Io.write(folder.resolve(name), text).toString()));
    int status =
        java.util.spi.ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(log, log, arguments.toArray(String[]::new));
    assertThat(status).as(said.toString()).isZero();
    return Io.files(folder.resolve("classes"));
  }

  static String classPath(List<Path> jars) {
    return jars.stream().map(Path::toString).collect(joining(":"));
  }

  Path jar() {
    return folder.resolve("app.jar");
  }

  Path dist() {
    return folder.resolve("dist");
  }

  App configured(String toml) {
    Io.write(folder.resolve("cleave.toml"), toml);
    return this;
  }

  Command builder(Object... options) {
    return Command.cleave("build", "app.jar", "--out", "dist").with(options).in(folder);
  }

  Result build(Object... options) {
    return builder(options).run();
  }

  App built(Object... options) {
    build(options).succeeded();
    return this;
  }

  /** For a test that another run of the tool makes the same. */
  App builtAfresh(Object... options) {
    builder(options).afresh().run().succeeded();
    return this;
  }

  /** Builds for the inline back end, which is quicker where the test is not about the process. */
  App inline(Object... options) {
    return built(Stream.concat(Stream.of("--backend", "inline"), Stream.of(options)).toArray());
  }

  Command split(Object... arguments) {
    return split(Command.JDK_25, arguments);
  }

  Command split(Path jdk, Object... arguments) {
    return Command.java(jdk, "-jar", dist().resolve("host.jar")).with(arguments).in(folder);
  }

  Command unsplit(Object... arguments) {
    return Command.java(Command.JDK_25, "-cp", jar() + ":" + API, "app.Main")
        .with(arguments)
        .in(folder);
  }

  JsonObject report() {
    return JsonParser.parseString(Io.read(dist().resolve("report.json"))).getAsJsonObject();
  }

  /** Those in the enclave. */
  long methods() {
    return report().getAsJsonObject("tcb").get("methods").getAsLong();
  }

  String measurement() {
    return report().get("measurement").getAsString();
  }

  List<String> entries() {
    return report().getAsJsonArray("entries").asList().stream()
        .map(entry -> entry.getAsJsonObject().get("name").getAsString())
        .toList();
  }
}
