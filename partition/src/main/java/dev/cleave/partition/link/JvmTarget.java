package dev.cleave.partition.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.hook.Removed;
import dev.cleave.enclave.Launcher;
import dev.cleave.enclave.hook.Folders;
import dev.cleave.enclave.trace.Recording;
import dev.cleave.internal.platform.Counters;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Protection;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.CarriedLibraries;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.shred.Kept;
import dev.cleave.partition.shred.Preserved;
import dev.cleave.partition.shred.Shredded;
import dev.cleave.store.internal.folder.ProtectedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What the back ends share whose image has a Linux JVM of its own. */
public abstract class JvmTarget implements Target {
  private static final long LARGE_HEAP_BYTES = 2L << 30;
  private static final long MAX_INITIAL_HEAP_BYTES = 64 << 20;
  private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";
  private static final String CLASS_PATH = "-cp classes.jar";

  /** For a JVM that only helps the enclave. */
  protected static final List<String> SMALL =
      List.of(CLASS_PATH, "-Xmx32m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

  private static final List<String> EVERY_JVM =
      List.of(
          "# No way in from outside: no attach socket, no counters file, no thread dump on a"
              + " signal.",
          "-XX:+DisableAttachMechanism",
          "-XX:-UsePerfData",
          "-Xrs",
          "# No way out for memory: no core, and no crash log with registers and stack.",
          "-XX:-CreateCoredumpOnCrash",
          "-XX:+SuppressFatalErrorMessage",
          "-XX:-HeapDumpOnOutOfMemoryError",
          "# Standard output is the doorbell at first.",
          "-Xlog:disable",
          "-XX:+DisplayVMOutputToStderr",
          "-XX:-UseContainerSupport",
          NATIVE_ACCESS,
          "# The image fixes the JDK, so nobody inside needs warning of a later one.",
          "--sun-misc-unsafe-memory-access=allow");

  @Override
  public final boolean hasOwnJdk() {
    return true;
  }

  @Override
  public void check(Config config, Jdk jdk) {
    if (!jdk.isNamed() && !System.getProperty("os.name", "").equals("Linux")) {
      throw new BuildFailure(
          "--backend " + name(),
          "this back end links a Linux runtime, and the JDK that runs the build is not for Linux",
          "Name a Linux JDK with --target and --target-jdk, or use --backend inline for"
              + " development.");
    }
  }

  @Override
  public Map<String, String> properties(Config config, Plan plan) {
    Locale locale = config.locale().orElse(Locale.US);
    SortedMap<String, String> properties =
        new TreeMap<>(
            Map.of(
                // The default would blame its helper program when seccomp refuses a new process.
                "jdk.lang.Process.launchMechanism",
                "FORK",
                "java.library.path",
                CarriedLibraries.FOLDER,
                "user.language",
                locale.getLanguage(),
                "user.script",
                locale.getScript(),
                "user.country",
                locale.getCountry(),
                "user.variant",
                locale.getVariant(),
                "user.timezone",
                config.timezone().map(ZoneId::getId).orElse("UTC"),
                "file.encoding",
                config.charset().orElse(UTF_8).name()));
    properties.put(Platforms.PROPERTY, String.valueOf(plan.needsPlatform()));
    if (config.custody().tpm()) {
      properties.put(Platforms.TPM_PROPERTY, "true");
    }
    if (config.grants().has(Grants.Kind.PROTECTED)) {
      properties.put(Folders.PROPERTY, "true");
      Protection folders = config.custody().folders();
      properties.put(ProtectedFolder.ACCEPT_PROPERTY, String.valueOf(folders.acceptsRollback()));
      properties.put(
          ProtectedFolder.SCRATCH_PROPERTY, String.valueOf(config.recordIn().isPresent()));
      folders
          .sealing()
          .ifPresent(to -> properties.put(ProtectedFolder.SEALING_PROPERTY, to.name()));
      folders.secret().ifPresent(name -> properties.put(ProtectedFolder.SECRET_PROPERTY, name));
      folders
          .counter()
          .ifPresent(index -> properties.put(ProtectedFolder.COUNTER_PROPERTY, index.toString()));
    }
    if (plan.reachesInside(Counters.class)) {
      properties.put(Counters.PROPERTY, "true");
    }
    if (config.shredding() == Shredding.TRACED) {
      properties.put(Removed.TRACED_PROPERTY, "true");
    }
    if (config.debugPort().isPresent()) {
      properties.put(dev.cleave.enclave.Main.DEBUG_PROPERTY, "true");
    }
    if (config.isQuiet()) {
      properties.put(dev.cleave.enclave.Main.QUIET_PROPERTY, "true");
    }
    config
        .grants()
        .of(Grants.Kind.TEMP)
        .forEach(folder -> properties.put("java.io.tmpdir", folder));
    if (config.grants().has(Grants.Kind.CONNECT)) {
      properties.put(Launcher.BROKER_PROPERTY, "true");
    }
    config
        .recordIn()
        .ifPresent(folder -> properties.put(Recording.FOLDER_PROPERTY, folder.toString()));
    return properties;
  }

  /** Writes the JVM as {@code runtime}, the libraries and the grants. Returns what it generated. */
  protected static List<Kept> link(
      Path image, Config config, Jdk jdk, Shredded shredded, Cache cache, Consumer<String> progress)
      throws IOException {
    // No trace covers the making of an archive, so neither a trace nor an image made from one has
    // any. Only the image's own JVM can make one, and a target's is never run.
    Optional<Archive> archive =
        config.recordIn().isPresent() || config.shredding() == Shredding.TRACED || jdk.isNamed()
            ? Optional.empty()
            : Optional.of(Archive.of(shredded, List.of(NATIVE_ACCESS)));
    List<Kept> generated =
        JdkLinker.link(jdk, shredded, image.resolve("runtime"), archive, cache, progress);
    for (CarriedLibraries.Carried carried : shredded.libraries()) {
      Files.write(
          Files.createDirectories(image.resolve(CarriedLibraries.FOLDER))
              .resolve(carried.fileName()),
          carried.library().bytes());
    }
    Files.writeString(image.resolve(Grants.FILE), config.grants().format());
    for (Preserved library : shredded.preserved()) {
      Files.createDirectories(requireNonNull(image.resolve(library.path()).getParent()));
      Files.write(image.resolve(library.path()), Files.readAllBytes(library.jar().path()));
    }
    if (config.debugPort().isPresent()) {
      JdkFiles.copy(
          jdk, List.of("lib/libjdwp.so", "lib/libdt_socket.so"), image.resolve("runtime"));
    }
    return generated;
  }

  /** The class path and the heap of the enclave's own JVM. */
  protected static List<String> enclaveOptions(Config config, Shredded shredded) {
    StringBuilder classPath = new StringBuilder(CLASS_PATH);
    shredded.preserved().forEach(library -> classPath.append(':').append(library.path()));
    shredded.embedded().classPath().forEach(jar -> classPath.append(':').append(jar));
    List<String> options = new ArrayList<>(List.of(classPath.toString()));
    options.addAll(heapOptions(config, shredded));
    options.addAll(shredded.embedded().options());
    config
        .debugPort()
        .ifPresent(
            port ->
                options.add(
                    "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:"
                        + port));
    return options;
  }

  /** In bytes. */
  protected static long heap(Config config, Shredded shredded) {
    return config.memory() + shredded.embedded().heap();
  }

  private static List<String> heapOptions(Config config, Shredded shredded) {
    long initial = Math.min(config.memory() / 4, MAX_INITIAL_HEAP_BYTES);
    boolean serial = config.memory() < LARGE_HEAP_BYTES;
    List<String> options =
        new ArrayList<>(
            List.of(
                "-Xmx" + heap(config, shredded),
                "# One collector thread is the cheapest until the heap makes its pauses long.",
                serial ? "-XX:+UseSerialGC" : "-XX:+UseG1GC"));
    // Shields stream data, and this collector would never grow its young generation for that.
    long young = serial && !config.shields().isEmpty() ? config.memory() / 3 : 0;
    options.add("-Xms" + (young + initial + shredded.embedded().heap() / 2));
    if (young > 0) {
      options.add("-Xmn" + young);
    }
    return options;
  }

  /** The lines of a JVM's file of options, up to its main class. The caller may add to them. */
  protected final List<String> options(List<String> own, Config config, Plan plan) {
    List<String> lines = new ArrayList<>(EVERY_JVM);
    lines.addAll(own);
    properties(config, plan).forEach((key, value) -> lines.add(quoted("-D" + key + "=" + value)));
    return lines;
  }

  /** Writes the options of a JVM that confines, and so is told which protections it may lack. */
  protected final void writeOptions(
      Path file, List<String> own, Class<?> main, Config config, Plan plan) throws IOException {
    List<String> lines = options(own, config, plan);
    lines.add(main.getName());
    lines.addAll(config.insecureWithout());
    Files.writeString(file, String.join("\n", lines) + "\n");
  }

  protected static String quoted(String option) {
    return option.matches("[\\w.=:/+-]*")
        ? option
        : '"' + option.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }
}
