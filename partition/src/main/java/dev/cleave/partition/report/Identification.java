package dev.cleave.partition.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.partition.config.Coordinates;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A jar's Maven coordinates, and what says so. Only the jar's name and contents count, so that the
 * answer is the same on every machine. Where they leave a doubt there is none, since wrong
 * coordinates would hide a library from a scanner.
 */
public record Identification(Coordinates coordinates, String source) {
  private static final Pattern FILE_NAME = Pattern.compile("(.+?)(?:-(\\d[\\w.+-]*?))?(?:\\.jar)?");

  /** What a file's name suggests. The version may be empty. */
  record Named(String artifact, String version) {
    static Named of(Container jar) {
      Matcher name = FILE_NAME.matcher(jar.fileName());
      return name.matches()
          ? new Named(name.group(1), Objects.requireNonNullElse(name.group(2), ""))
          : new Named(jar.fileName(), "");
    }
  }

  /** Refuses coordinates for a jar that is not among the inputs. */
  public static void check(
      Map<Setting, Coordinates> given, Inputs inputs, Diagnostics diagnostics) {
    List<String> names = inputs.containers().stream().map(Container::fileName).toList();
    for (Setting jar : given.keySet()) {
      if (!names.contains(jar.value())) {
        diagnostics.error(
            jar.place(),
            "coordinates names \"" + jar.value() + "\", which is not among the jars",
            Nearest.question(jar.value(), names) + "Write the jar's file name, in quotes.");
      }
    }
    diagnostics.stopOnErrors();
  }

  public static Optional<Identification> of(Container jar, Map<Setting, Coordinates> given) {
    return given.entrySet().stream()
        .filter(entry -> entry.getKey().value().equals(jar.fileName()))
        .findFirst()
        .map(entry -> new Identification(entry.getValue(), "cleave.toml"))
        .or(() -> fromPom(jar).map(found -> new Identification(found, "pom.properties")))
        .or(() -> fromPublisher(jar).map(found -> new Identification(found, "known publisher")));
  }

  /** A jar that bundles others has their files too, and may have none of its own. */
  private static Optional<Coordinates> fromPom(Container jar) {
    List<Coordinates> all =
        jar.names().stream()
            .filter(name -> name.matches("META-INF/maven/[^/]+/[^/]+/pom\\.properties"))
            .flatMap(name -> readPom(jar, name).stream())
            .toList();
    List<Coordinates> named =
        all.stream()
            .filter(
                pom ->
                    jar.fileName().equals(pom.artifact() + ".jar")
                        || jar.fileName().contains(pom.artifact() + "-" + pom.version()))
            .toList();
    if (named.size() == 1) {
      return Optional.of(named.getFirst());
    }
    // A file may be renamed, but one with another artifact's name and version is that artifact.
    Named name = Named.of(jar);
    return all.size() == 1
            && (name.version().isEmpty() || name.artifact().equals(all.getFirst().artifact()))
        ? Optional.of(all.getFirst())
        : Optional.empty();
  }

  private static Optional<Coordinates> readPom(Container jar, String entry) {
    Map<String, String> values = new HashMap<>();
    new String(jar.read(entry), UTF_8)
        .lines()
        .map(line -> line.split("=", 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> values.put(parts[0].strip(), parts[1].strip()));
    String group = values.get("groupId");
    String artifact = values.get("artifactId");
    String version = values.get("version");
    return group == null || artifact == null || version == null
        ? Optional.empty()
        : Optional.of(new Coordinates(group, artifact, version));
  }

  private static Optional<Coordinates> fromPublisher(Container jar) {
    Named name = Named.of(jar);
    return Table.rows(Identification.class, "publishers.txt").stream()
        .filter(row -> name.artifact().matches(row.get(2)))
        .filter(row -> jar.names().stream().anyMatch(entry -> entry.startsWith(row.get(1))))
        .findFirst()
        .flatMap(
            row ->
                version(jar, name.version())
                    .map(version -> new Coordinates(row.getFirst(), name.artifact(), version)));
  }

  /** That of the file's name if the manifest agrees or is silent, or else the manifest's alone. */
  private static Optional<String> version(Container jar, String named) {
    Attributes manifest = jar.manifest().getMainAttributes();
    Optional<String> implemented = Optional.ofNullable(manifest.getValue("Implementation-Version"));
    List<String> stated =
        Stream.concat(implemented.stream(), Stream.ofNullable(manifest.getValue("Bundle-Version")))
            .toList();
    if (named.isEmpty() || stated.isEmpty()) {
      return (named.isEmpty() ? implemented : Optional.of(named))
          .filter(version -> version.matches("\\d+(\\.\\d+)+"));
    }
    // OSGi pads a version with zeros, and Kotlin adds the number of its build.
    return stated.stream()
            .anyMatch(version -> version.matches(Pattern.quote(named) + "(\\.0+)*(-release.*)?"))
        ? Optional.of(named)
        : Optional.empty();
  }
}
