package dev.cleave.partition.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.Deployment;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.rewrite.EmptyConstructor;
import dev.cleave.partition.rewrite.Glue;
import dev.cleave.partition.shred.Resources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/**
 * Writes {@code host.jar} and {@code lib/}: the inputs, with proxies in place of the trusted
 * classes.
 */
public final class HostJars {
  public static final String HOST_JAR = "host.jar";
  static final String LIB = "lib";

  private static final String RUNTIME_JAR = "cleave-host.jar";
  private static final String CLASS = ".class";

  private final Inputs inputs;
  private final Plan plan;
  private final Glue glue;
  private final boolean whole;
  private final Map<String, JavaClass> replacements = new HashMap<>();
  private final Set<String> runtime = new HashSet<>();
  private final Set<String> trustedSources = new HashSet<>();
  private final Set<Container> rewritten = new HashSet<>();

  public HostJars(Inputs inputs, Plan plan, Glue glue, boolean whole) {
    this.whole = whole;
    this.inputs = inputs;
    this.plan = plan;
    this.glue = glue;
    glue.host().forEach(type -> replacements.put(type.name(), type));
    inputs.runtime(Side.HOST).forEach(type -> runtime.add(type.name()));
    plan.proxiesOn(Side.HOST)
        .forEach(proxy -> trustedSources.add(proxy.original().header().sourceFile));
    rewrite(inputs.containers().getFirst());
    inputs.containers().stream()
        .filter(
            container ->
                container.names().stream().map(HostJars::className).anyMatch(this::isChanged))
        .forEach(this::rewrite);
    for (JavaClass type : glue.host()) {
      if (type.origin() instanceof Origin.Input input) {
        rewrite(input.container());
      }
    }
  }

  public void write(Path dist, Deployment deployment) throws IOException {
    Path lib = Files.createDirectories(dist.resolve(LIB));
    try (JarWriter jar = new JarWriter(lib.resolve(RUNTIME_JAR), true)) {
      for (JavaClass type : inputs.runtime(Side.HOST)) {
        jar.add(type);
      }
    }
    List<String> names = new ArrayList<>(List.of(RUNTIME_JAR));
    for (Container library : inputs.containers().subList(1, inputs.containers().size())) {
      names.add(freeName(library, names));
      writeLibrary(library, lib.resolve(names.getLast()));
    }

    Container application = inputs.containers().getFirst();
    Manifest manifest = manifest(application);
    Attributes main = manifest.getMainAttributes();
    main.put(
        Attributes.Name.CLASS_PATH,
        names.stream()
            .map(name -> LIB + "/" + URLEncoder.encode(name, UTF_8).replace("+", "%20"))
            .collect(joining(" ")));
    plan.main().ifPresent(type -> main.put(Attributes.Name.MAIN_CLASS, type.toString()));
    // From JDK 26, filling the final fields of a copy would print a warning without this.
    main.putValue("Enable-Final-Field-Mutation", "ALL-UNNAMED");
    try (JarWriter jar = new JarWriter(dist.resolve(HOST_JAR), true)) {
      copy(application, manifest, jar);
      for (JavaClass type : glue.host()) {
        if (!type.isInput()) {
          jar.add(type);
        }
      }
      if (whole) {
        jar.add(plan.main().orElseThrow());
      }
      jar.add(Schema.RESOURCE, glue.schema().format().getBytes(UTF_8));
      jar.add(Deployment.RESOURCE, deployment.format().getBytes(UTF_8));
    }
  }

  private static String freeName(Container library, List<String> taken) {
    String base = library.fileName().replaceFirst("\\.jar$", "");
    String name = base + ".jar";
    for (int i = 2; taken.contains(name); i++) {
      name = base + "-" + i + ".jar";
    }
    return name;
  }

  /** A library that needs no change is copied as it is, so its signature stays valid. */
  private void writeLibrary(Container library, Path target) throws IOException {
    if (library.isJar() && !rewritten.contains(library)) {
      try (InputStream in = Files.newInputStream(library.path())) {
        Files.copy(in, target);
      }
      return;
    }
    try (JarWriter jar = new JarWriter(target, true)) {
      copy(library, manifest(library), jar);
    }
  }

  /**
   * The JVM wants one signer for a whole package, so a jar that shares one loses its signature too.
   */
  private void rewrite(Container container) {
    if (rewritten.add(container) && isSigned(container)) {
      Set<String> packages = packages(container);
      inputs.containers().stream()
          .filter(other -> isSigned(other) && !Collections.disjoint(packages, packages(other)))
          .forEach(this::rewrite);
    }
  }

  private static boolean isSigned(Container container) {
    return container.names().stream()
        .anyMatch(name -> name.startsWith("META-INF/") && name.endsWith(".SF"));
  }

  private static Set<String> packages(Container container) {
    return container.names().stream()
        .map(HostJars::className)
        .filter(name -> !name.isEmpty())
        .map(name -> name.substring(0, name.lastIndexOf('/') + 1))
        .collect(Collectors.toSet());
  }

  private boolean isChanged(String className) {
    return replacements.containsKey(className)
        || glue.superclasses().contains(className)
        || plan.classification().isTrusted(className);
  }

  private static String className(String entry) {
    String name = Inputs.unversioned(entry);
    return name.endsWith(CLASS) ? name.substring(0, name.length() - CLASS.length()) : "";
  }

  private static Manifest manifest(Container container) {
    Manifest manifest = container.manifest();
    manifest.getMainAttributes().putIfAbsent(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().remove(Attributes.Name.CLASS_PATH);
    manifest
        .getEntries()
        .values()
        .forEach(section -> section.keySet().removeIf(key -> key.toString().endsWith("-Digest")));
    manifest.getEntries().values().removeIf(Attributes::isEmpty);
    return manifest;
  }

  private void copy(Container from, Manifest manifest, JarWriter jar) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    manifest.write(text);
    jar.add(JarFile.MANIFEST_NAME, text.toByteArray());
    for (String entry : from.names()) {
      String className = className(entry);
      JavaClass replacement = replacements.get(className);
      if (replacement != null || plan.classification().isTrusted(className)) {
        // One proxy stands for every version, and for every copy in another jar.
        if (replacement != null) {
          jar.add(replacement);
        }
      } else if (glue.superclasses().contains(className)) {
        jar.add(entry, EmptyConstructor.addTo(from.read(entry), plan.forms().program()));
      } else if (!Resources.isStale(entry)
          && !runtime.contains(className)
          && !isInsideOnly(className)
          && !isTrustedSource(entry)) {
        jar.add(entry, from.read(entry));
      }
    }
    for (JavaClass added : glue.host()) {
      if (added.origin().equals(new Origin.Input(from))) {
        jar.add(added);
      }
    }
  }

  /** Where the whole program is inside, the host needs only what crosses. */
  private boolean isInsideOnly(String className) {
    return whole && !className.isEmpty() && !plan.host().mentioned().containsKey(className);
  }

  private boolean isTrustedSource(String entry) {
    return trustedSources.contains(entry.substring(entry.lastIndexOf('/') + 1));
  }
}
