package dev.cleave.partition.read;

import static java.util.stream.Collectors.joining;

import dev.cleave.partition.disk.Cache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The classes of the JDK that runs the build, from which the enclave's runtime is linked. */
public final class Jdk {
  private final FileSystem image = FileSystems.getFileSystem(URI.create("jrt:/"));
  private final Map<String, ModuleDescriptor> modules = new TreeMap<>();
  private final Map<String, String> moduleOfPackage = new HashMap<>();
  private final Map<String, Optional<JavaClass>> classes = new HashMap<>();

  private final Map<String, List<String>> listings = new HashMap<>();

  public static Path home() {
    return Path.of(System.getProperty("java.home"));
  }

  public Jdk() {
    for (ModuleReference reference : ModuleFinder.ofSystem().findAll()) {
      ModuleDescriptor module = reference.descriptor();
      modules.put(module.name(), module);
      module.packages().forEach(name -> moduleOfPackage.put(name.replace('.', '/'), module.name()));
    }
  }

  public Map<String, ModuleDescriptor> modules() {
    return Collections.unmodifiableMap(modules);
  }

  /**
   * The module that owns a class's package. No class on the class path can be in such a package.
   */
  public @Nullable String moduleOf(String className) {
    return moduleOfPackage.get(className.substring(0, Math.max(0, className.lastIndexOf('/'))));
  }

  @Nullable JavaClass find(String name) {
    String module = moduleOf(name);
    return module == null
        ? null
        : classes.computeIfAbsent(name, _ -> load(module, name)).orElse(null);
  }

  private Optional<JavaClass> load(String module, String name) {
    try {
      return Optional.of(new JavaClass(new Origin.JdkModule(module), read(module, name)));
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  public byte[] read(String module, String className) throws IOException {
    return Files.readAllBytes(image.getPath("/modules", module, className + ".class"));
  }

  public byte[] file(String module, String name) {
    try {
      return Files.readAllBytes(image.getPath("/modules", module, name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<String> classNames(String module) {
    return files(module).stream()
        .filter(file -> file.endsWith(".class") && !file.equals("module-info.class"))
        .map(file -> file.substring(0, file.length() - ".class".length()))
        .toList();
  }

  /** Without its lists of providers, which only count on a class path. */
  public List<String> resourceNames(String module) {
    return files(module).stream()
        .filter(file -> !file.endsWith(".class") && !file.endsWith("/"))
        .filter(file -> !file.startsWith("META-INF/services/"))
        .toList();
  }

  private List<String> files(String module) {
    return listings.computeIfAbsent(
        module,
        _ ->
            Cache.standard()
                .text("files-" + module, text -> text.endsWith("\n\n"), () -> list(module))
                .lines()
                .filter(line -> !line.isEmpty())
                .toList());
  }

  /** Slow, since the JDK goes through the files of all its modules for it. */
  private static String list(String module) {
    try (ModuleReader reader = ModuleFinder.ofSystem().find(module).orElseThrow().open();
        Stream<String> files = reader.list()) {
      return files.sorted().collect(joining("\n", "", "\n\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
