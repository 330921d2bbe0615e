package dev.cleave.partition.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Trusted;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.Deployment;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.rewrite.EmptyConstructor;
import dev.cleave.partition.rewrite.Glue;
import dev.cleave.partition.rewrite.Health;
import dev.cleave.partition.shred.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * What the host's jars hold: the inputs with proxies in place of trusted classes, and what the
 * build adds.
 */
final class HostContents {
  private static final String CLASS = ".class";

  private final Inputs inputs;
  private final Plan plan;
  private final Glue glue;
  private final boolean whole;
  private final Packaging packaging;
  private final Relocation relocation;
  private final Map<String, JavaClass> replacements = new HashMap<>();
  private final Set<String> runtime = new HashSet<>();
  private final Set<String> trustedSources = new HashSet<>();
  private final Set<Container> rewritten = new HashSet<>();

  /** For a modular application, the packages in each jar that generated code uses. */
  private final Map<Container, Set<String>> opened = new HashMap<>();

  HostContents(Inputs inputs, Plan plan, Glue glue, boolean whole, Packaging packaging) {
    this.inputs = inputs;
    this.plan = plan;
    this.glue = glue;
    this.whole = whole;
    this.packaging = packaging;
    relocation = new Relocation(plan.classification(), packaging.holdsImage());
    glue.host().forEach(type -> replacements.put(type.name(), type));
    inputs.runtime(Side.HOST).forEach(type -> runtime.add(type.name()));
    plan.proxiesOn(Side.HOST)
        .forEach(proxy -> trustedSources.add(proxy.original().header().sourceFile));
    rewrite(inputs.containers().getFirst());
    inputs.containers().stream()
        .filter(
            container ->
                container.names().stream()
                    .anyMatch(entry -> isChanged(className(entry)) || inputs.isWithheld(entry)))
        .forEach(this::rewrite);
    for (JavaClass type : glue.host()) {
      if (type.origin() instanceof Origin.Input input) {
        rewrite(input.container());
      }
    }
    if (packaging == Packaging.MODULAR) {
      findOpened();
    }
  }

  private void findOpened() {
    Program program = plan.forms().program();
    Stream.of(
            plan.classification().homes().keySet().stream(),
            plan.inward().classes().stream(),
            plan.outward().classes().stream(),
            plan.calls().stream().map(call -> call.holder().name()))
        .flatMap(names -> names)
        .map(name -> name.replaceFirst("^\\[+L(.*);", "$1"))
        .flatMap(
            name -> program.find(name) == null ? Stream.empty() : program.ancestors(name).stream())
        .forEach(
            type -> {
              if (type.origin() instanceof Origin.Input(Container jar)
                  && jar.names().stream().anyMatch(ModuleInfos::isAt)) {
                opened.computeIfAbsent(jar, _ -> new TreeSet<>()).add(type.packageName());
                rewrite(jar);
              }
            });
  }

  /** A library that needs no change is copied as it is, so its signature stays valid. */
  boolean isUnchangedJar(Container container) {
    return container.isJar() && !isRewritten(container);
  }

  boolean isRewritten(Container container) {
    return rewritten.contains(container);
  }

  /** Whether it is a copy of the API, whose place the runtime takes. */
  boolean isApi(Container container) {
    return container.has(Type.getInternalName(Trusted.class) + CLASS)
        && container.names().stream()
            .map(HostContents::className)
            .allMatch(name -> name.isEmpty() || name.endsWith("-info") || isSupplied(name));
  }

  /** A runtime that has moved is no substitute for the copy that the client library uses. */
  private boolean isSupplied(String className) {
    return runtime.contains(className) && relocation.map(className).equals(className);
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
        .map(HostContents::className)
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

  /** Without its signature and its {@code Class-Path}. */
  static Manifest manifest(Container container) {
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

  /** The entries of a jar or folder, without its manifest. */
  Map<String, byte[]> of(Container from) {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    boolean folder = Files.isDirectory(from.path());
    for (String entry : from.names()) {
      if (folder) {
        addFolders(entry, entries);
      }
      String className = className(entry);
      JavaClass replacement = replacements.get(className);
      if (replacement != null) {
        // One proxy stands for every version, and for every copy in another jar.
        relocation.add(replacement, entries);
      } else if (glue.superclasses().contains(className)) {
        entries.put(entry, EmptyConstructor.addTo(from.read(entry), plan.forms().program()));
      } else if (ModuleInfos.isAt(entry) && opened.containsKey(from)) {
        entries.put(entry, ModuleInfos.open(from.read(entry), opened.get(from)));
      } else if (!isLeftOut(entry, className)) {
        entries.put(entry, from.read(entry));
      }
    }
    // The build adds some classes to the inputs, of which the host needs those that it uses.
    Stream<JavaClass> used =
        inputs.added().stream()
            .filter(
                type ->
                    !plan.classification().isTrusted(type)
                        && plan.host().mentioned().containsKey(type.name()));
    Stream.concat(glue.host().stream(), used)
        .filter(added -> added.origin().equals(new Origin.Input(from)))
        .forEach(added -> relocation.add(added, entries));
    return entries;
  }

  /** A framework that scans a package finds it in a jar only by its folder's entry. */
  private static void addFolders(String entry, Map<String, byte[]> entries) {
    for (int end = entry.indexOf('/'); end >= 0; end = entry.indexOf('/', end + 1)) {
      entries.putIfAbsent(entry.substring(0, end + 1), new byte[0]);
    }
  }

  private boolean isLeftOut(String entry, String className) {
    // Where the whole program is inside, the host needs only what crosses.
    boolean insideOnly =
        whole
            && !className.isEmpty()
            && !ModuleInfos.isAt(entry)
            && !plan.host().mentioned().containsKey(className);
    return insideOnly
        || plan.classification().isTrusted(className)
        || isSupplied(className)
        || Resources.isStale(entry)
        || inputs.isWithheld(entry)
        || trustedSources.contains(entry.substring(entry.lastIndexOf('/') + 1));
  }

  /** Cleave's API and its runtime for the host. */
  Map<String, byte[]> runtime() {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    inputs.runtime(Side.HOST).forEach(type -> relocation.add(type, entries));
    // Several libraries would each bring a bean of the same name.
    if (plan.main().isPresent() || packaging == Packaging.BUNDLED) {
      Health.write(plan.forms().program())
          .ifPresent(
              bean -> {
                relocation.add(bean, entries);
                entries.put(Health.IMPORTS, relocation.apply(bean + "\n").getBytes(UTF_8));
              });
    }
    return entries;
  }

  /**
   * The generated classes, and what they know of the image: its listing and, if it is packed, its
   * files.
   */
  Map<String, byte[]> generated(Deployment deployment, Path image) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    glue.host().stream()
        .filter(type -> !type.isInput())
        .forEach(type -> relocation.add(type, entries));
    entries.put(
        relocation.home + Schema.FILE, relocation.apply(glue.schema().format()).getBytes(UTF_8));
    entries.put(
        relocation.home + Deployment.FILE,
        new Deployment(relocation.apply(deployment.backendClass()), deployment.listing())
            .format()
            .getBytes(UTF_8));
    for (String name :
        packaging.holdsImage() ? deployment.listing().hashes().keySet() : Set.<String>of()) {
      entries.put(
          relocation.home + Deployment.IMAGE_FOLDER + "/" + name,
          Files.readAllBytes(image.resolve(name)));
    }
    return entries;
  }
}
