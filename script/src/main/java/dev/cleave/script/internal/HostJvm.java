package dev.cleave.script.internal;

import dev.cleave.tooling.Jdks;
import dev.cleave.tooling.ToolFailure;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts the host of a split script again in a JVM that suits its engine. The optimizing compiler
 * needs JDK 25 and options that no manifest can give.
 */
public final class HostJvm {
  /** Beside {@code host.jar}. */
  public static final String FOLDER = "lib/engine";

  /** In that folder: the JVM's options, one on each line. */
  public static final String OPTIONS = "options";

  /** Stands in them for that folder, so that the program can be moved. */
  public static final String HERE = "${engine}";

  public static final String SCRIPT_PROPERTY = "cleave.script";

  private HostJvm() {}

  /** Returns its exit status. */
  static int launch(String[] arguments) throws IOException, InterruptedException {
    Path jdk;
    try {
      jdk = Jdks.find(List::of);
    } catch (ToolFailure e) {
      System.err.println(
          "The host of a split script runs on a JDK 25, and none was found. Install one, and set"
              + " CLEAVE_JDK to its folder if it is in an unusual place.");
      return 1;
    }
    Path engine = hostJar().resolveSibling(FOLDER);
    if (engine.toString().contains(File.pathSeparator)) {
      System.err.println(
          engine
              + " has a "
              + File.pathSeparator
              + " in its path, which Java cannot use. Move it.");
      return 1;
    }
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
    for (String option : Files.readAllLines(engine.resolve(OPTIONS))) {
      command.add(option.replace(HERE, engine.toString()));
    }
    // The user's own come last, and so win.
    for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (option.startsWith("-D") || option.startsWith("-Xm") || option.startsWith("-Xss")) {
        command.add(option);
      }
    }
    command.add(ScriptHost.class.getName());
    command.addAll(List.of(arguments));
    Process host = new ProcessBuilder(command).inheritIO().start();
    Runtime.getRuntime().addShutdownHook(new Thread(host::destroy));
    return host.waitFor();
  }

  /** A launcher that is killed cannot pass that on. */
  static void endWithParent() {
    ProcessHandle.current()
        .parent()
        .ifPresent(
            parent -> {
              Thread watcher =
                  new Thread(
                      () -> {
                        parent.onExit().join();
                        Runtime.getRuntime().halt(1);
                      },
                      "cleave-parent");
              watcher.setDaemon(true);
              watcher.start();
            });
  }

  private static Path hostJar() throws IOException {
    try {
      return Path.of(HostJvm.class.getProtectionDomain().getCodeSource().getLocation().toURI())
          .toRealPath();
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
