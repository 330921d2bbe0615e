package dev.cleave.partition.doctor;

import static java.util.stream.Collectors.joining;

import dev.cleave.host.ImageCache;
import dev.cleave.host.child.RegionFile;
import dev.cleave.partition.link.JdkFiles;
import dev.cleave.partition.read.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The checks of {@code cleave doctor}. */
public final class Doctor {
  private Doctor() {}

  /** What every back end needs. */
  public static List<Finding> general() {
    return List.of(Finding.good("JDK", Runtime.version() + " at " + Jdk.home()), temporaryFolder());
  }

  /** What an image with a JVM of its own needs, to be linked and to start. */
  public static List<Finding> process() {
    String system =
        System.getProperty("os.name")
            + " "
            + System.getProperty("os.version")
            + " on "
            + System.getProperty("os.arch");
    if (!system.matches("Linux .* on (amd64|aarch64)")) {
      return List.of(
          new Finding(
              "system",
              system,
              "Use Linux on x86-64 or aarch64, or --backend inline for development."));
    }
    return List.of(
        Finding.good("system", system),
        linker(),
        Kernel.landlock(),
        Kernel.seccomp(),
        processFolder(),
        sharedMemory(),
        imageCache());
  }

  private static Finding temporaryFolder() {
    String folder = System.getProperty("java.io.tmpdir", "");
    try {
      Files.delete(Files.createTempDirectory("cleave-doctor"));
      return Finding.good("temporary folder", folder);
    } catch (IOException e) {
      return new Finding(
          "temporary folder",
          folder + " " + ImageCache.describe(e),
          "Mount a writable one, or set CLEAVE_OPTS=-Djava.io.tmpdir=DIR for builds.");
    }
  }

  private static Finding linker() {
    Stream<String> missing =
        Stream.concat(
            Stream.of("jlink").filter(tool -> java.util.spi.ToolProvider.findFirst(tool).isEmpty()),
            JdkFiles.missing(Jdk.home()).stream());
    String names = missing.collect(joining(", "));
    return names.isEmpty()
        ? Finding.good("linking", "this JDK has jlink and the server JVM")
        : new Finding(
            "linking",
            "this JDK has no " + names,
            "Set CLEAVE_JDK to a full JDK 25, such as Eclipse Temurin's.");
  }

  private static Finding processFolder() {
    return Files.isReadable(Path.of("/proc/self/maps"))
        ? Finding.good("/proc", "mounted")
        : new Finding(
            "/proc",
            "not mounted",
            "Mount it. The launcher learns there which libraries the JVM needs.");
  }

  private static Finding sharedMemory() {
    try {
      Path folder = RegionFile.probe();
      return Finding.good(
          "shared memory",
          (folder.toFile().getUsableSpace() >> 20)
              + " MB free in "
              + folder
              + "; an enclave takes 3 MB");
    } catch (IOException e) {
      return new Finding("shared memory", "none", String.valueOf(e.getMessage()));
    }
  }

  private static Finding imageCache() {
    try {
      return Finding.good("packed images", "unpacked into " + ImageCache.choose(cache -> cache));
    } catch (IOException e) {
      return new Finding("packed images", "nowhere to unpack them", String.valueOf(e.getMessage()));
    }
  }
}
