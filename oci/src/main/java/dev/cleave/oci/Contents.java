package dev.cleave.oci;

import dev.cleave.host.Deployment;
import dev.cleave.host.ImageSignature;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Where everything lies in a service's container, and how it starts. */
final class Contents {
  private static final String JAVA = "/opt/cleave/java";
  private static final String TOOL = "/opt/cleave/tool";
  private static final String DIST = "/srv/cleave";

  /** A number, so that Kubernetes can tell that it is not root. */
  private static final String USER = "10001:10001";

  /** The two volumes are open to all users, so the service makes a folder of its own in each. */
  private static final String PRIVATE_VOLUME = "/var/lib/cleave";

  private static final String SHARED_VOLUME = "/run/cleave";

  private Contents() {}

  /** The layers that change least come first. */
  static Blueprint of(Path java, Path tool, Path dist, ImageSignature signature)
      throws IOException {
    SortedMap<String, Path> enclave =
        below(dist.resolve(Deployment.IMAGE_FOLDER), DIST + "/" + Deployment.IMAGE_FOLDER);
    enclave.put(DIST + "/" + ImageSignature.FILE, dist.resolve(ImageSignature.FILE));
    return new Blueprint(
        List.of(
            new Blueprint.Layer("java", below(java, JAVA)),
            new Blueprint.Layer("cleave", jars(tool)),
            new Blueprint.Layer("enclave", enclave)),
        entryPoint(signature.measurement()),
        USER,
        new TreeMap<>(Map.of("CLEAVE_PRODUCTION", "true", "LANG", "C.UTF-8")),
        new TreeMap<>(
            Map.of(
                "dev.cleave.measurement", signature.measurement(),
                "dev.cleave.signer", signature.signer(),
                "dev.cleave.product", signature.product(),
                "dev.cleave.security-version", String.valueOf(signature.version()))));
  }

  private static List<String> entryPoint(String measurement) {
    return List.of(
        JAVA + "/bin/java",
        // The supervisor has no part in a call, so it is made small rather than quick.
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-Xms8m",
        "-Xmx64m",
        "-XX:-UsePerfData",
        "-Djava.io.tmpdir=" + PRIVATE_VOLUME,
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        TOOL + "/cleave.jar",
        "dev.cleave.cli.Main",
        "serve",
        DIST,
        "--expect=" + measurement,
        "--state=" + PRIVATE_VOLUME + "/state",
        "--socket=" + SHARED_VOLUME + "/service/enclave.sock");
  }

  private static SortedMap<String, Path> jars(Path tool) throws IOException {
    SortedMap<String, Path> files = new TreeMap<>(Map.of(TOOL + "/cleave.jar", tool));
    try (JarFile jar = new JarFile(tool.toFile())) {
      String libraries = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      for (String library : libraries.split(" ", -1)) {
        files.put(TOOL + "/" + library, tool.resolveSibling(library));
      }
    }
    return files;
  }

  /** A distribution's Java links to files outside its folder, so links are followed. */
  private static SortedMap<String, Path> below(Path folder, String place) throws IOException {
    SortedMap<String, Path> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        StringBuilder path = new StringBuilder(place);
        folder.relativize(file).forEach(name -> path.append('/').append(name));
        files.put(path.toString(), file.toRealPath());
      }
    }
    return files;
  }
}
