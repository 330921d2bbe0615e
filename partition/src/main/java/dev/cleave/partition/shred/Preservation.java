package dev.cleave.partition.shred;

import dev.cleave.Trusted;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Picks the libraries that go into an unshredded image byte for byte. */
final class Preservation {
  private static final String FOLDER = "lib/";

  /** Where Bouncy Castle FIPS keeps the checksum of its own jar. */
  private static final String CHECKSUM = "META-INF/HMAC.SHA256";

  private final Program program;
  private final List<Container> libraries;
  private final Map<Container, String> obstacles = new HashMap<>();
  private final Set<Container> redirected = new HashSet<>();

  /** {@code program} is the enclave's, with all that the build has changed. */
  Preservation(Inputs inputs, Program program) {
    this.program = program;
    libraries =
        inputs.containers().stream()
            .skip(1)
            .filter(Container::isJar)
            // The runtime takes the place of a copy of the API.
            .filter(jar -> !jar.has(Type.getInternalName(Trusted.class) + ".class"))
            .toList();
    findChanges(inputs);
    for (Container jar : libraries) {
      pathOutside(jar)
          .ifPresent(
              path ->
                  obstacles.putIfAbsent(
                      jar, "its Class-Path names " + path + ", outside the image"));
    }
    int known;
    do {
      known = obstacles.size();
      findSharedPackages();
    } while (obstacles.size() > known);
  }

  private void findChanges(Inputs inputs) {
    Map<String, JavaClass> read = new HashMap<>();
    inputs.original().forEach(type -> read.put(type.name(), type));
    for (JavaClass type : program.classes()) {
      JavaClass original = read.get(type.name());
      if ((original != null ? original : type).origin() instanceof Origin.Input(Container jar)
          && libraries.contains(jar)
          && (original == null || !Arrays.equals(original.bytes(), type.bytes()))) {
        if (original != null && JdkRedirects.explain(original, type)) {
          redirected.add(jar);
        } else {
          obstacles.putIfAbsent(
              jar, "the build " + (original == null ? "adds " : "changes ") + type + " in it");
        }
      }
    }
  }

  private static Optional<String> pathOutside(Container jar) {
    return Stream.ofNullable(
            jar.manifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH))
        .flatMap(list -> Stream.of(list.strip().split("\\s+", -1)))
        .filter(path -> path.matches("/.*|.*(:|%|\\.\\.).*"))
        .findFirst();
  }

  /** The JVM wants all of a signed or sealed package from one signer, or one jar. */
  private void findSharedPackages() {
    Set<String> merged =
        program.classes().stream()
            .filter(type -> !(type.origin() instanceof Origin.Input(Container jar) && keeps(jar)))
            .map(JavaClass::packageName)
            .collect(Collectors.toSet());
    Set<Container> strict =
        libraries.stream()
            .filter(jar -> keeps(jar) && isSignedOrSealed(jar))
            .collect(Collectors.toSet());
    for (JavaClass type : program.classes()) {
      if (type.origin() instanceof Origin.Input(Container jar)
          && strict.contains(jar)
          && merged.contains(type.packageName())) {
        obstacles.putIfAbsent(
            jar,
            "it is signed or sealed, and shares the package "
                + type.packageName().replace('/', '.')
                + " with classes that are not preserved");
      }
    }
  }

  private static boolean isSignedOrSealed(Container jar) {
    Manifest manifest = jar.manifest();
    return jar.names().stream().anyMatch(name -> name.matches("(?i)META-INF/[^/]+\\.SF"))
        || Stream.concat(
                Stream.of(manifest.getMainAttributes()), manifest.getEntries().values().stream())
            .anyMatch(section -> "true".equalsIgnoreCase(section.getValue(Attributes.Name.SEALED)));
  }

  boolean keeps(Container jar) {
    return libraries.contains(jar) && !obstacles.containsKey(jar);
  }

  /** Whether one of them has calls that {@link JdkRedirects} must send to the runtime. */
  boolean needsRedirects() {
    return redirected.stream().anyMatch(this::keeps);
  }

  /** In class-path order, with names that are plain and differ on any file system. */
  List<Preserved> jars() {
    List<Preserved> jars = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (Container jar : libraries.stream().filter(this::keeps).toList()) {
      String stem = jar.fileName().replaceFirst("\\.jar$", "").replaceAll("[^\\w.+-]", "_");
      String name = stem;
      for (int i = 2; !taken.add(name.toLowerCase(Locale.ROOT)); i++) {
        name = stem + "-" + i;
      }
      jars.add(new Preserved(jar, FOLDER + name + ".jar"));
    }
    return jars;
  }

  void warnOfOthers(Diagnostics diagnostics) {
    for (Container jar : libraries.stream().filter(obstacles::containsKey).toList()) {
      diagnostics.warn(
          jar.fileName(),
          "this jar is not preserved byte for byte, because " + obstacles.get(jar),
          "Its contents are in classes.jar, without a signature. That matters only if it checks"
              + " itself or an audit wants the very file; see Preserved jars in the page on"
              + " shredding.");
    }
  }

  /**
   * For an image that preserves none. {@code reached} are the classes whose code can run inside.
   */
  static void warnOfSelfChecks(Stream<JavaClass> reached, Diagnostics diagnostics) {
    reached
        .map(JavaClass::origin)
        .distinct()
        .flatMap(
            origin ->
                origin instanceof Origin.Input(Container jar) && jar.has(CHECKSUM)
                    ? Stream.of(jar.fileName())
                    : Stream.<String>empty())
        .sorted()
        .forEach(
            name ->
                diagnostics.warn(
                    name,
                    "this jar checks its own bytes, which this image does not preserve, so it will"
                        + " refuse to run inside",
                    "Build with --shred none, for the process back end."));
  }
}
