package dev.cleave.partition.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedSet;

/** Runs {@code jlink} so that the result depends on the JDK and the modules alone. */
final class RuntimeLinker {
  private RuntimeLinker() {}

  static void link(SortedSet<String> modules, Path runtime, Cache cache) throws IOException {
    String list = String.join(",", modules);
    if (cache.restore(list, runtime)) {
      return;
    }
    Path raw = runtime.resolveSibling("linking");
    jlink(list, raw);
    for (Path launcher : Folders.walk(raw.resolve("bin"))) {
      if (!Files.isDirectory(launcher) && !launcher.endsWith("java")) {
        Files.delete(launcher);
      }
    }
    // The copy has no links, which an image may not hold.
    Folders.copy(raw, runtime);
    Folders.delete(raw);
    cache.store(list, runtime);
  }

  private static void jlink(String modules, Path output) throws IOException {
    Path home = Path.of(System.getProperty("java.home"));
    Path jlink = home.resolve("bin/jlink");
    String fix = "Set CLEAVE_JDK to a full JDK 25 that can link, such as Eclipse Temurin's.";
    if (!Files.isExecutable(jlink)) {
      throw new BuildFailure(home.toString(), "this Java has no jlink", fix);
    }
    ProcessBuilder builder =
        new ProcessBuilder(
                jlink.toString(),
                "-J-Duser.language=en",
                "-J-Duser.country=US",
                "-J-Duser.timezone=UTC",
                "-J-XX:+UseSerialGC",
                "-J-XX:TieredStopAtLevel=1",
                "--add-modules",
                modules,
                "--no-header-files",
                "--no-man-pages",
                // Debian's JDK brings 700 MB of symbols for the JVM.
                "--exclude-files=**.debuginfo,**.diz",
                "--output",
                output.toString())
            .redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().put("LC_CTYPE", "C.UTF-8");
    Process process = builder.start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new BuildFailure(
          home.toString(),
          "jlink failed: " + said.strip().lines().findFirst().orElse("it gave no reason"),
          "Check that the disk has room. " + fix);
    }
  }
}
