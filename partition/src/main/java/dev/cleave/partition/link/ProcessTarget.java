package dev.cleave.partition.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.hook.Removed;
import dev.cleave.enclave.Launcher;
import dev.cleave.enclave.keeper.Keeper;
import dev.cleave.enclave.net.Broker;
import dev.cleave.enclave.net.BrokerClient;
import dev.cleave.enclave.trace.Recording;
import dev.cleave.host.Backend;
import dev.cleave.host.process.ProcessBackend;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.partition.Tracer;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.doctor.Doctor;
import dev.cleave.partition.doctor.Finding;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.CarriedLibraries;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.shred.Kept;
import dev.cleave.partition.shred.Preserved;
import dev.cleave.partition.shred.Shredded;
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
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** A JVM of its own, started by a launcher that confines it. */
final class ProcessTarget implements Target {
  private static final long LARGE_HEAP_BYTES = 2L << 30;
  private static final long MAX_INITIAL_HEAP_BYTES = 64 << 20;
  private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";
  private static final String CLASS_PATH = "-cp classes.jar";
  private static final List<String> SMALL =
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
  public String name() {
    return "process";
  }

  @Override
  public Class<? extends Backend> backend() {
    return ProcessBackend.class;
  }

  @Override
  public boolean hasOwnJdk() {
    return true;
  }

  @Override
  public List<Finding> examine() {
    return Doctor.process();
  }

  @Override
  public List<Class<?>> starts(Config config, Plan plan) {
    List<Class<?>> starts = new ArrayList<>(List.of(Launcher.class, dev.cleave.enclave.Main.class));
    if (config.grants().has(Grants.Kind.CONNECT)) {
      starts.addAll(List.of(Broker.class, BrokerClient.class));
    }
    if (plan.needsPlatform()) {
      starts.add(Keeper.class);
    }
    config.recordIn().ifPresent(_ -> starts.add(Recording.class));
    return starts;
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
    if (config.shredding() == Shredding.TRACED) {
      properties.put(Removed.TRACED_PROPERTY, "true");
    }
    if (config.debugPort().isPresent()) {
      properties.put(dev.cleave.enclave.Main.DEBUG_PROPERTY, "true");
    } else if (!config.shields().isEmpty()) {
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

  @Override
  public List<Kept> complete(
      Path image,
      Config config,
      Plan plan,
      Jdk jdk,
      Shredded shredded,
      Cache cache,
      Consumer<String> progress)
      throws IOException {
    if (!jdk.isNamed() && !System.getProperty("os.name", "").equals("Linux")) {
      throw new BuildFailure(
          "--backend process",
          "this back end links a Linux runtime, and the JDK that runs the build is not for Linux",
          "Name a Linux JDK with --target and --target-jdk, or use --backend inline for"
              + " development.");
    }
    // No trace covers the making of an archive, so neither a trace nor an image made from one has
    // any. Only the image's own JVM can make one, and a target's is never run.
    Optional<Archive> archive =
        config.recordIn().isPresent() || config.shredding() == Shredding.TRACED || jdk.isNamed()
            ? Optional.empty()
            : Optional.of(Archive.of(shredded, List.of(NATIVE_ACCESS)));
    List<Kept> generated =
        JdkLinker.link(jdk, shredded, image.resolve("runtime"), archive, cache, progress);
    SortedSet<String> needed = new TreeSet<>();
    for (CarriedLibraries.Carried carried : shredded.libraries()) {
      Files.write(
          Files.createDirectories(image.resolve(CarriedLibraries.FOLDER))
              .resolve(carried.fileName()),
          carried.library().bytes());
      needed.addAll(carried.library().needs());
    }
    Files.writeString(image.resolve(Grants.FILE), config.grants().format());
    List<String> launcher = new ArrayList<>(SMALL);
    launcher.add(quoted("-D" + Launcher.LIBRARIES_PROPERTY + "=" + String.join(":", needed)));
    write(image, Recording.LAUNCHER, launcher, Launcher.class, config, plan);
    StringBuilder classPath = new StringBuilder(CLASS_PATH);
    for (Preserved library : shredded.preserved()) {
      Files.createDirectories(requireNonNull(image.resolve(library.path()).getParent()));
      Files.write(image.resolve(library.path()), Files.readAllBytes(library.jar().path()));
      classPath.append(':').append(library.path());
    }
    List<String> enclave = new ArrayList<>(List.of(classPath.toString()));
    enclave.addAll(heapOptions(config));
    if (config.debugPort().isPresent()) {
      JdkFiles.copy(
          jdk, List.of("lib/libjdwp.so", "lib/libdt_socket.so"), image.resolve("runtime"));
      enclave.add(
          "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:"
              + config.debugPort().get());
    }
    write(image, Recording.ENCLAVE, enclave, dev.cleave.enclave.Main.class, config, plan);
    if (config.grants().has(Grants.Kind.CONNECT)) {
      write(image, "broker", SMALL, Broker.class, config, plan);
    }
    if (plan.needsPlatform()) {
      write(image, ProcessBackend.KEEPER, SMALL, Keeper.class, config, plan);
    }
    return generated;
  }

  private static List<String> heapOptions(Config config) {
    long initial = Math.min(config.memory() / 4, MAX_INITIAL_HEAP_BYTES);
    boolean serial = config.memory() < LARGE_HEAP_BYTES;
    List<String> options =
        new ArrayList<>(
            List.of(
                "-Xmx" + config.memory(),
                "# One collector thread is the cheapest until the heap makes its pauses long.",
                serial ? "-XX:+UseSerialGC" : "-XX:+UseG1GC"));
    // Shields stream data, and this collector would never grow its young generation for that.
    long young = serial && !config.shields().isEmpty() ? config.memory() / 3 : 0;
    options.add("-Xms" + (young + initial));
    if (young > 0) {
      options.add("-Xmn" + young);
    }
    return options;
  }

  private void write(
      Path image, String name, List<String> own, Class<?> main, Config config, Plan plan)
      throws IOException {
    List<String> lines = new ArrayList<>(EVERY_JVM);
    lines.addAll(own);
    properties(config, plan).forEach((key, value) -> lines.add(quoted("-D" + key + "=" + value)));
    config
        .recordIn()
        .ifPresent(
            folder ->
                lines.add(
                    quoted(
                        "-Xlog:class+load:file=\""
                            + folder.resolve(name + Tracer.CLASS_LOG)
                            + "\":none:filecount=0")));
    boolean companion = main == Broker.class || main == Keeper.class;
    lines.add(
        config.recordIn().isPresent() && !companion
            ? Recording.class.getName() + " " + name
            : main.getName());
    lines.addAll(companion ? List.of() : config.insecureWithout());
    Files.writeString(image.resolve(name + ".options"), String.join("\n", lines) + "\n");
  }

  private static String quoted(String option) {
    return option.matches("[\\w.=:/+-]*")
        ? option
        : '"' + option.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }
}
