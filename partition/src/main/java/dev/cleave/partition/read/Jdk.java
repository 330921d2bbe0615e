package dev.cleave.partition.read;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.config.Platform;
import dev.cleave.partition.config.TargetJdk;
import dev.cleave.partition.disk.Cache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.nio.charset.Charset;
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

/**
 * The JDK from which the enclave's runtime is linked: the one named for a target, or else the one
 * that runs the build.
 */
public final class Jdk {
  private final Path folder;
  private final Release release;
  private final Platform platform;
  private final JdkModules image;
  private final Map<String, ModuleDescriptor> modules = new TreeMap<>();
  private final Map<String, String> moduleOfPackage = new HashMap<>();
  private final Map<String, Optional<JavaClass>> classes = new HashMap<>();

  /** That of the JDK that runs the build. */
  public static Path home() {
    return Path.of(System.getProperty("java.home"));
  }

  public static Jdk of(Optional<TargetJdk> target) {
    return target
        .map(NamedJdks::open)
        .orElseGet(
            () -> new Jdk(home(), Release.running(), Platform.nearest(), new RunningModules()));
  }

  Jdk(Path folder, Release release, Platform platform, JdkModules image) {
    this.folder = folder;
    this.release = release;
    this.platform = platform;
    this.image = image;
    for (ModuleDescriptor module : image.descriptors()) {
      modules.put(module.name(), module);
      module.packages().forEach(name -> moduleOfPackage.put(name.replace('.', '/'), module.name()));
    }
  }

  public Path folder() {
    return folder;
  }

  public Release release() {
    return release;
  }

  public Platform platform() {
    return platform;
  }

  /** Whether it is a target's. The build may then neither run it nor go by its own JVM. */
  public boolean isNamed() {
    return image instanceof ModuleImage;
  }

  public Cache cache() {
    return isNamed() ? Cache.of(folder) : Cache.standard();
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

  /** Whether a class is in a package that any program may use. */
  public boolean exports(String className) {
    String module = moduleOf(className);
    return module != null
        && requireNonNull(modules.get(module)).exports().stream()
            .anyMatch(
                export ->
                    !export.isQualified()
                        && export
                            .source()
                            .equals(
                                className
                                    .substring(0, className.lastIndexOf('/'))
                                    .replace('/', '.')));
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

  /** A charset's class. Which ones are in {@code java.base} differs between operating systems. */
  public Optional<String> classOf(Charset charset) {
    return Stream.of("sun/nio/cs/", "sun/nio/cs/ext/")
        .map(prefix -> prefix + charset.getClass().getSimpleName())
        .filter(name -> find(name) != null)
        .findFirst();
  }

  public byte[] read(String module, String className) throws IOException {
    return image.read(module, className + ".class");
  }

  public byte[] file(String module, String name) {
    try {
      return image.read(module, name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<String> classNames(String module) {
    return image.list(module).stream()
        .filter(file -> file.endsWith(".class") && !file.equals("module-info.class"))
        .map(file -> file.substring(0, file.length() - ".class".length()))
        .toList();
  }

  /** Without its lists of providers, which only count on a class path. */
  public List<String> resourceNames(String module) {
    return image.list(module).stream()
        .filter(file -> !file.endsWith(".class") && !file.endsWith("/"))
        .filter(file -> !file.startsWith("META-INF/services/"))
        .toList();
  }
}
