package dev.cleave.partition.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cleave.host.Deployment;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Bundle;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.rewrite.Glue;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** Writes the host's half of a program, as its {@link Packaging} says. */
public final class HostJars {
  public static final String HOST_JAR = "host.jar";
  public static final String HOST_WAR = "host.war";
  static final String LIB = "lib";
  static final String RUNTIME_JAR = Inputs.RUNTIME_JAR;

  private final Plan plan;
  private final Packaging packaging;
  private final HostContents contents;
  private final Container application;
  private final List<Container> libraries;
  private final Diagnostics diagnostics;

  public HostJars(
      Inputs inputs,
      Plan plan,
      Glue glue,
      boolean whole,
      Packaging packaging,
      Diagnostics diagnostics) {
    this.plan = plan;
    this.packaging = packaging;
    this.diagnostics = diagnostics;
    contents = new HostContents(inputs, plan, glue, whole, packaging);
    application = inputs.containers().getFirst();
    libraries =
        inputs.containers().stream()
            .skip(1)
            .filter(library -> !contents.isApi(library) && !inputs.isProvided(library))
            .toList();
  }

  /** The file that holds the host's half of a build, if the folder has one. */
  public static Optional<Path> in(Path dist) {
    return Stream.of(HOST_JAR, HOST_WAR)
        .map(dist::resolve)
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** The image is in {@code dist} already. */
  public void write(Path dist, Deployment deployment) throws IOException {
    Map<String, byte[]> generated =
        contents.generated(deployment, dist.resolve(Deployment.IMAGE_FOLDER));
    Map<String, byte[]> runtime = contents.runtime();
    if (application instanceof Bundle bundle) {
      runtime.putAll(generated);
      new BundleWriter(bundle, contents)
          .write(dist.resolve(bundle.isWar() ? HOST_WAR : HOST_JAR), runtime);
      return;
    }
    Manifest manifest = HostContents.manifest(application);
    plan.main()
        .ifPresent(
            type -> manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, type.toString()));
    allowCopies(manifest);
    Map<String, byte[]> entries = contents.of(application);
    (packaging == Packaging.MODULAR ? runtime : entries).putAll(generated);
    if (packaging == Packaging.PACKED) {
      Merger merger = new Merger(application, entries, manifest, diagnostics);
      merger.add(application, runtime);
      for (Container library : libraries) {
        // A library's own libraries remain its users' dependencies, unless the build changes them.
        if (plan.main().isEmpty() && !contents.isRewritten(library)) {
          continue;
        }
        merger.add(library, contents.of(library));
        if (plan.main().isEmpty()) {
          diagnostics.warn(
              library.path().toString(),
              "the packed library holds a split copy of this one, and the original would run its"
                  + " trusted classes on the host",
              "Leave the original off the class path of programs that use the packed library.");
        }
      }
    } else {
      manifest
          .getMainAttributes()
          .put(Attributes.Name.CLASS_PATH, writeLibraries(dist.resolve(LIB), runtime));
    }
    Files.write(dist.resolve(HOST_JAR), JarWriter.bytesOf(manifest, entries));
  }

  /** From JDK 26, filling the final fields of a copy would print a warning without this. */
  static void allowCopies(Manifest manifest) {
    manifest.getMainAttributes().putValue("Enable-Final-Field-Mutation", "ALL-UNNAMED");
  }

  static byte[] runtimeJar(Map<String, byte[]> entries) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Automatic-Module-Name", ModuleInfos.CLEAVE);
    return JarWriter.bytesOf(manifest, entries);
  }

  /** Returns them as a {@code Class-Path}. */
  private String writeLibraries(Path lib, Map<String, byte[]> runtime) throws IOException {
    Files.write(Files.createDirectories(lib).resolve(RUNTIME_JAR), runtimeJar(runtime));
    List<String> names = new ArrayList<>(List.of(RUNTIME_JAR));
    for (Container library : libraries) {
      names.add(freeName(library, names));
      Files.write(
          lib.resolve(names.getLast()),
          contents.isUnchangedJar(library)
              ? Files.readAllBytes(library.path())
              : JarWriter.bytesOf(HostContents.manifest(library), contents.of(library)));
    }
    return names.stream()
        .map(name -> LIB + "/" + URLEncoder.encode(name, UTF_8).replace("+", "%20"))
        .collect(joining(" "));
  }

  private static String freeName(Container library, List<String> taken) {
    String base = library.fileName().replaceFirst("\\.jar$", "");
    String name = base + ".jar";
    for (int i = 2; taken.contains(name); i++) {
      name = base + "-" + i + ".jar";
    }
    return name;
  }
}
