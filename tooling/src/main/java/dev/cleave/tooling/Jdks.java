package dev.cleave.tooling;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds a JDK 25. {@code scripts/jdk.sh} does the same for the command itself. */
public final class Jdks {
  public static final int RELEASE = 25;
  private static final String VARIABLE = "CLEAVE_JDK";

  private Jdks() {}

  /**
   * {@code toolchains} are those that the build tool knows of. Only {@code CLEAVE_JDK} comes before
   * them.
   */
  public static Path find(Supplier<List<Path>> toolchains) {
    Optional<Path> chosen = variable(VARIABLE);
    if (chosen.isPresent()) {
      return chosen
          .filter(Jdks::fits)
          .orElseThrow(
              () ->
                  new ToolFailure(
                      VARIABLE
                          + " is "
                          + chosen.get()
                          + ", which is not a JDK "
                          + RELEASE
                          + ". "
                          + advice()));
    }
    return Stream.concat(toolchains.get().stream(), usual())
        .filter(Jdks::fits)
        .findFirst()
        .orElseThrow(
            () ->
                new ToolFailure(
                    "Cleave links its enclave from a JDK "
                        + RELEASE
                        + ", and found none. "
                        + advice()));
  }

  private static String advice() {
    return "Install Eclipse Temurin "
        + RELEASE
        + " from https://adoptium.net, or your system's openjdk-"
        + RELEASE
        + "-jdk package. If it is in an unusual place, set "
        + VARIABLE
        + " to its folder or declare it as a toolchain."
        + " The build and the application can stay on their own Java.";
  }

  private static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty()).map(Path::of);
  }

  private static Stream<Path> usual() {
    String home = System.getProperty("user.home", "");
    Stream<Path> onPath =
        Stream.of(
                Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1))
            .flatMap(folder -> homeOf(new File(folder, "javac").toPath()).stream());
    Stream<Path> installed =
        Stream.of(
                "/usr/lib/jvm",
                "/usr/lib64/jvm",
                "/usr/java",
                "/opt/java",
                "/opt",
                home + "/.sdkman/candidates/java",
                home + "/.jdks",
                home + "/.gradle/jdks",
                home + "/.local/share/mise/installs/java",
                home + "/.asdf/installs/java",
                "/Library/Java/JavaVirtualMachines",
                home + "/Library/Java/JavaVirtualMachines")
            .flatMap(
                folder ->
                    Stream.ofNullable(new File(folder).listFiles()).flatMap(Stream::of).sorted())
            .flatMap(
                folder -> Stream.of(folder.toPath(), folder.toPath().resolve("Contents/Home")));
    return Stream.of(
            Stream.of(Path.of(System.getProperty("java.home", ""))),
            variable("JAVA_HOME").stream(),
            onPath,
            installed)
        .flatMap(some -> some);
  }

  /** The JDK that holds one of its programs. */
  public static Optional<Path> homeOf(Path program) {
    try {
      return Optional.ofNullable(program.toRealPath().getParent()).map(Path::getParent);
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  /** Its version and vendor, as its {@code release} file gives them. */
  public static String describe(Path jdk) {
    try {
      return Files.readString(jdk.resolve("release"));
    } catch (IOException absent) {
      return "";
    }
  }

  private static boolean fits(Path jdk) {
    return Stream.of("bin/javac", "bin/javac.exe").map(jdk::resolve).anyMatch(Files::isExecutable)
        && describe(jdk)
            .lines()
            .anyMatch(line -> line.matches("JAVA_VERSION=\"" + RELEASE + "[.\"].*"));
  }
}
