package dev.cleave.partition.script.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cleave.host.Listing;
import dev.cleave.partition.config.Platform;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.script.engine.Artifact.Role;
import dev.cleave.partition.write.JarWriter;
import dev.cleave.script.internal.Language;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The engines of some languages, with or without the optimizing compiler. */
public final class Engines {
  private static final String RESOURCES = "resources";
  private static final String ATTACH = "engine/libtruffleattach/";

  private final Set<Language> languages;
  private final boolean optimizing;
  private final List<Artifact> artifacts;

  /** Fetches what the cache lacks. */
  public Engines(Set<Language> languages, boolean optimizing, Consumer<String> progress) {
    this.languages = languages;
    this.optimizing = optimizing;
    artifacts =
        Artifact.of(languages).stream()
            .filter(artifact -> optimizing || !artifact.role().onlyOptimizes())
            .toList();
    Downloads.fetchMissing(artifacts, progress);
  }

  public Set<Language> languages() {
    return languages;
  }

  public boolean isOptimizing() {
    return optimizing;
  }

  /** Those that a side gets as they are. */
  public List<Artifact> jars() {
    return artifacts.stream()
        .filter(artifact -> artifact.role() != Role.LIBRARY && artifact.role() != Role.PARSER)
        .toList();
  }

  public static Path cached(Artifact artifact) {
    return Downloads.jar(artifact);
  }

  /** For a program that runs a script unsplit, on a class path of its own. */
  public List<Path> everyJar() {
    return Stream.concat(Stream.of(Embedder.path()), artifacts.stream().map(Downloads::jar))
        .toList();
  }

  /** What the engines' code needs of the JDK. */
  public SortedSet<String> modules() {
    SortedSet<String> modules =
        new TreeSet<>(List.of("java.logging", "java.sql", "jdk.management", "jdk.unsupported"));
    if (languages.contains(Language.PYTHON)) {
      modules.add("jdk.security.auth");
    }
    if (optimizing) {
      modules.addAll(List.of("jdk.graal.compiler", "jdk.internal.vm.ci"));
    }
    return modules;
  }

  /** Of a folder that {@link #write} has filled. */
  public List<String> classPathIn(String folder) {
    return classPath(folder + "/" + Embedder.FILE_NAME, jar -> folder + "/" + jar.fileName());
  }

  /** The JVM's options for the same, but for its class path and heap. */
  public List<String> optionsIn(String folder) {
    return options(folder + "/" + RESOURCES, jar -> folder + "/" + jar.fileName());
  }

  /** The options, class path included, that run the engines from the cache. */
  public List<String> optionsInCache() throws IOException {
    Function<Artifact, String> place = jar -> cached(jar).toString();
    List<String> classPath = new ArrayList<>(classPath(Embedder.path().toString(), place));
    with(Role.PARSER).map(place).forEach(classPath::add);
    List<String> options = new ArrayList<>(options(unpacked().toString(), place));
    options.addAll(List.of("-cp", String.join(File.pathSeparator, classPath)));
    return options;
  }

  private List<String> classPath(String embedder, Function<Artifact, String> place) {
    Stream<Artifact> jars =
        optimizing ? with(Role.ENGINE, Role.RUNTIME) : with(Role.ENGINE, Role.SHARED);
    return Stream.concat(Stream.of(embedder), jars.map(place)).toList();
  }

  private List<String> options(String resources, Function<Artifact, String> place) {
    List<String> options =
        new ArrayList<>(
            List.of(
                "-Dpolyglot.engine.resourcePath=" + resources,
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                // An interpreter takes several of Java's frames for each of a script's.
                "-Xss16m"));
    if (optimizing) {
      options.addAll(
          List.of(
              "-Dcleave.script.optimizing=true",
              "-XX:+UnlockExperimentalVMOptions",
              "-XX:+EnableJVMCI",
              "--upgrade-module-path=" + with(Role.COMPILER).map(place).collect(joining()),
              "--module-path="
                  + with(Role.SHARED, Role.MODULE)
                      .map(place)
                      .collect(joining(File.pathSeparator))));
    }
    return options;
  }

  private Stream<Artifact> with(Role... roles) {
    return artifacts.stream().filter(artifact -> List.of(roles).contains(artifact.role()));
  }

  /**
   * Fills a side's folder.
   *
   * @param bundles by their entries in the {@link Embedder}'s jar
   * @param imports the modules of Python's library that the scripts name, unless all are kept
   */
  public void write(
      Path folder,
      boolean inside,
      Platform platform,
      Map<String, String> bundles,
      Optional<Set<String>> imports)
      throws IOException {
    Files.createDirectories(folder);
    for (Artifact jar : jars()) {
      byte[] bytes = Files.readAllBytes(cached(jar));
      // The report vouches for the enclave's copy.
      if (inside && !Listing.sha256(bytes).equals(jar.sha256())) {
        Files.delete(cached(jar));
        throw new BuildFailure(
            cached(jar).toString(), "this jar was damaged, and is now removed", "Build again.");
      }
      Files.write(folder.resolve(jar.fileName()), bytes);
    }
    SortedMap<String, byte[]> own = Embedder.entries(languages, inside);
    List<String> sources =
        own.entrySet().stream()
            .filter(entry -> entry.getKey().endsWith(".py"))
            .map(entry -> new String(entry.getValue(), UTF_8))
            .toList();
    bundles.forEach((entry, text) -> own.put(entry, text.getBytes(UTF_8)));
    try (JarWriter jar = new JarWriter(folder.resolve(Embedder.FILE_NAME), false)) {
      for (Map.Entry<String, byte[]> entry : own.entrySet()) {
        jar.add(entry.getKey(), entry.getValue());
      }
    }
    writeResources(
        folder.resolve(RESOURCES),
        platform,
        library ->
            imports.map(names -> library.reachedFrom(names, sources)).orElseGet(library::whole));
  }

  /** Truffle would unpack these into the user's home, which an enclave has not. */
  private void writeResources(
      Path folder, Platform platform, Function<PythonLibrary, Map<String, byte[]>> choice)
      throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    for (Artifact artifact : artifacts) {
      if (artifact.role() == Role.LIBRARY) {
        try (Container jar = Container.open(cached(artifact))) {
          files.putAll(choice.apply(new PythonLibrary(jar)));
        }
      } else if (artifact.coordinates().artifact().equals("truffle-api")) {
        try (Container jar = Container.open(cached(artifact))) {
          String library = "bin/libtruffleattach.so";
          files.put(
              ATTACH + library,
              jar.read(
                  "META-INF/resources/"
                      + ATTACH
                      + "linux/"
                      + platform.architecture
                      + "/"
                      + library));
        }
      }
    }
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Files.createDirectories(requireNonNull(folder.resolve(file.getKey()).getParent()));
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
  }

  /** The whole resources in the cache, where Python may keep its compiled modules. */
  private Path unpacked() throws IOException {
    String key =
        with(Role.ENGINE, Role.LIBRARY).map(Artifact::sha256).collect(joining())
            + Platform.nearest();
    Path folder =
        Downloads.folder()
            .resolve(RESOURCES + "-" + Listing.sha256(key.getBytes(UTF_8)).substring(0, 16));
    if (!Files.isDirectory(folder)) {
      Path draft = Files.createTempDirectory(Downloads.folder(), "draft");
      try {
        writeResources(draft, Platform.nearest(), PythonLibrary::whole);
        Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        // Another build may have been quicker.
        if (!Files.isDirectory(folder)) {
          throw e;
        }
      } finally {
        Folders.delete(draft);
      }
    }
    return folder;
  }
}
