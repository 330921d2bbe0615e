package dev.cleave.oci;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.spi.ToolProvider;

/** The Java that runs {@code cleave serve}. The enclave's own is shredded, and cannot. */
final class ServiceJava {
  private static final List<String> MODULES =
      List.of(
          "java.base",
          "java.logging",
          "java.management",
          "java.net.http",
          "jdk.crypto.cryptoki",
          "jdk.httpserver",
          "jdk.net",
          "jdk.unsupported");

  private ServiceJava() {}

  /** Checks the user's choice, or else that the tool's own JDK can stand in. */
  static void requireFit(Optional<Path> chosen, Machine machine) throws IOException {
    Path home = chosen.orElseGet(() -> Path.of(System.getProperty("java.home")));
    Path release = home.resolve("release");
    if (!Machine.ofJava(home).equals(Optional.of(machine))
        || !Files.isRegularFile(release)
        || Files.readAllLines(release).stream()
            .noneMatch(line -> line.matches("JAVA_VERSION=\"25[.\"].*"))) {
      throw new BuildFailure(
          home.toString(),
          "this is no Java 25 for linux/" + machine.architecture() + ", which the enclave is for",
          "Give --java the folder of one, such as an unpacked Eclipse Temurin JRE.");
    }
  }

  /** Links what the service needs of the tool's JDK. */
  static Path link(Path output) {
    String fix = "Give --java the folder of a Java 25, or set CLEAVE_JDK to a full JDK 25.";
    String jdk = System.getProperty("java.home");
    StringWriter said = new StringWriter();
    PrintWriter log = new PrintWriter(said);
    int status =
        ToolProvider.findFirst("jlink")
            .orElseThrow(() -> new BuildFailure(jdk, "this Java has no jlink", fix))
            .run(
                log,
                log,
                "--add-modules",
                String.join(",", MODULES),
                "--no-header-files",
                "--no-man-pages",
                "--output",
                output.toString());
    if (status != 0) {
      throw new BuildFailure(
          jdk,
          "jlink failed: " + said.toString().strip().lines().findFirst().orElse("no reason given"),
          fix);
    }
    return output;
  }
}
