package dev.cleave.internal;

import dev.cleave.EnclaveException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** What an operator tells a running program. None of it is measured. */
public final class Settings {
  private Settings() {}

  /** The property {@code cleave.NAME}, else the variable {@code CLEAVE_NAME}, else empty. */
  public static String get(String name) {
    return System.getProperty("cleave." + name, variable(variableOf(name), ""));
  }

  private static String variableOf(String name) {
    return "CLEAVE_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
  }

  /** A setting that lists paths as a class path does. */
  public static List<Path> paths(String name) {
    List<Path> paths = new ArrayList<>();
    for (String path : get(name).split(File.pathSeparator, -1)) {
      if (!path.isEmpty()) {
        paths.add(Path.of(path).toAbsolutePath());
      }
    }
    return paths;
  }

  /** The folder of the root key and the sealed secrets. */
  public static Path state() {
    String chosen = get("state");
    String home = variable("HOME", System.getProperty("user.home", ""));
    return (chosen.isEmpty()
            ? Path.of(variable("XDG_STATE_HOME", home + "/.local/state"), "cleave")
            : Path.of(chosen))
        .toAbsolutePath();
  }

  public static String variable(String name, String fallback) {
    String value = Objects.requireNonNullElse(System.getenv(name), "");
    return value.isEmpty() ? fallback : value;
  }

  /** Whether a setting that is {@code true} or {@code false} holds. */
  public static boolean flag(String name, boolean fallback) {
    String value = get(name).strip().toLowerCase(Locale.ROOT);
    if (!List.of("", "true", "false").contains(value)) {
      throw mistake(name, "true or false");
    }
    return value.isEmpty() ? fallback : value.equals("true");
  }

  /** A setting such as {@code 500ms}, in nanoseconds. */
  public static long nanos(String name, long fallback) {
    try {
      return get(name).isBlank() ? fallback : Durations.parse(get(name)).toNanos();
    } catch (IllegalArgumentException e) {
      throw mistake(name, Durations.RULE);
    }
  }

  private static EnclaveException mistake(String name, String wanted) {
    return new EnclaveException(
        variableOf(name) + " is \"" + get(name) + "\". Set it to " + wanted + ".", null, false);
  }

  /** Refuses to go on with something that protects no secret, if that is forbidden here. */
  public static void forbidInProduction(String what) {
    // Either way of setting it holds, so that an application's options cannot lift an operator's
    // ban.
    if (flag("production", false)
        || variable("CLEAVE_PRODUCTION", "").strip().equalsIgnoreCase("true")) {
      throw new EnclaveException(
          "CLEAVE_PRODUCTION forbids "
              + what
              + ". Deploy a build that isolates the enclave, without --debug.",
          null,
          false);
    }
  }
}
