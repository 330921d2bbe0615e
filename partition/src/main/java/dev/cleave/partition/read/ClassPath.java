package dev.cleave.partition.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Opens an application and its libraries, in the order in which the JVM would search them. */
public final class ClassPath {
  private final Map<Path, Container> opened = new LinkedHashMap<>();
  private final Diagnostics diagnostics;

  private ClassPath(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  public static List<Container> open(
      Path application, List<Path> libraries, Diagnostics diagnostics) {
    return starting(application, diagnostics).extend(libraries);
  }

  static ClassPath starting(Path application, Diagnostics diagnostics) {
    ClassPath classPath = new ClassPath(diagnostics);
    classPath.add(application);
    return classPath;
  }

  /** Returns all that is open so far. */
  List<Container> extend(List<Path> libraries) {
    libraries.stream().flatMap(path -> expand(path).stream()).forEach(this::add);
    return List.copyOf(opened.values());
  }

  /** As for {@code java}, {@code lib/*} stands for the jars in {@code lib}. */
  private static List<Path> expand(Path path) {
    if (!path.endsWith("*")) {
      return List.of(path);
    }
    try (Stream<Path> files = Files.list(path.resolveSibling("."))) {
      return files
          .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
          .map(Path::normalize)
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new BuildFailure(
          path.toString(),
          "this cannot be listed (" + BuildFailure.describe(e) + ")",
          "Check the path.");
    }
  }

  private void add(Path path) {
    Path real = real(path);
    if (opened.containsKey(real)) {
      return;
    }
    boolean first = opened.isEmpty();
    Container container = first ? Bundle.unwrap(Container.open(path)) : Container.open(path);
    opened.put(real, container);
    if (container instanceof Bundle bundle) {
      bundle.libraries().values().forEach(library -> opened.put(library.path(), library));
    }
    String listed = container.manifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
    if (listed == null || listed.isBlank() || !container.isJar()) {
      return;
    }
    for (String entry : listed.strip().split("\\s+", -1)) {
      Optional<Path> found = resolve(real, entry).filter(Files::exists);
      found.ifPresent(this::add);
      // Libraries often list optional jars, and the JVM passes over those that are absent.
      if (found.isEmpty() && first) {
        diagnostics.warn(
            container.place(JarFile.MANIFEST_NAME),
            "Class-Path lists " + entry + ", which is not there",
            "Put it beside the jar, or name it with --classpath.");
      }
    }
  }

  private static Optional<Path> resolve(Path jar, String entry) {
    try {
      String path = URLDecoder.decode(entry.replace("+", "%2B"), UTF_8).replaceFirst("^file:", "");
      return Optional.of(jar.resolveSibling(path).normalize());
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.toAbsolutePath();
    }
  }
}
