package dev.cleave.partition.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cleave.host.Backend;
import dev.cleave.host.process.ProcessBackend;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.stream.Stream;

/** An image with its own JDK runtime, and the options of the two JVMs that run from it. */
final class ProcessTarget implements Target {
  private static final long LARGE_HEAP_BYTES = 2L << 30;
  private static final long MAX_INITIAL_HEAP_BYTES = 64 << 20;

  private static final List<String> BOTH =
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
          "--enable-native-access=ALL-UNNAMED",
          "-cp classes.jar");

  @Override
  public String name() {
    return "process";
  }

  @Override
  public Class<? extends Backend> backend() {
    return ProcessBackend.class;
  }

  @Override
  public List<Class<?>> starts() {
    return List.of(dev.cleave.enclave.Launcher.class, dev.cleave.enclave.Main.class);
  }

  @Override
  public void complete(Path image, Config config, SortedSet<String> modules, Cache cache)
      throws IOException {
    if (!System.getProperty("os.name", "").equals("Linux")) {
      throw new BuildFailure(
          "--backend process",
          "this back end links a Linux runtime, so it builds only on Linux",
          "Build on Linux, or use --backend inline for development.");
    }
    RuntimeLinker.link(modules, image.resolve("runtime"), cache);
    Locale locale = config.locale().orElse(Locale.US);
    write(
        image.resolve("launcher.options"),
        List.of(
            "-Xmx32m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            dev.cleave.enclave.Launcher.class.getName()),
        config);
    write(
        image.resolve("enclave.options"),
        List.of(
            "-Xmx" + config.memory(),
            "# One collector thread is the cheapest until the heap makes its pauses long.",
            config.memory() < LARGE_HEAP_BYTES ? "-XX:+UseSerialGC" : "-XX:+UseG1GC",
            "-Xms" + Math.min(config.memory() / 4, MAX_INITIAL_HEAP_BYTES),
            "# The default would blame its helper program when seccomp refuses a new process.",
            "-Djdk.lang.Process.launchMechanism=FORK",
            "-Duser.language=" + locale.getLanguage(),
            "-Duser.script=" + locale.getScript(),
            "-Duser.country=" + locale.getCountry(),
            "-Duser.variant=" + locale.getVariant(),
            "-Duser.timezone=" + config.timezone().map(ZoneId::getId).orElse("UTC"),
            "-Dfile.encoding=" + config.charset().orElse(UTF_8).name(),
            dev.cleave.enclave.Main.class.getName()),
        config);
  }

  private static void write(Path file, List<String> own, Config config) throws IOException {
    Files.writeString(
        file,
        Stream.of(BOTH, own, config.insecureWithout())
            .flatMap(Collection::stream)
            .collect(joining("\n", "", "\n")));
  }
}
