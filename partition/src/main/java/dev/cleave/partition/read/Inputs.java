package dev.cleave.partition.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.V25;

import dev.cleave.boundary.Side;
import dev.cleave.host.Deployment;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The application and its libraries, as the host's JVM and as the enclave's would see them. */
public final class Inputs implements AutoCloseable {
  /** The file by which Cleave knows a folder that it made. */
  public static final String DIST_MARKER = ".cleave-dist";

  /** Marks the folder with the reports of a refused build, which is no input either. */
  public static final String REFUSED_MARKER = ".cleave-refused";

  /** The library that a build adds to the host. */
  public static final String RUNTIME_JAR = "cleave-host.jar";

  private static final int RELEASE = 25;
  private static final int NEWEST_CLASS_VERSION = V25;
  private static final Pattern VERSIONED = Pattern.compile("META-INF/versions/(\\d{1,4})/(.+)");

  private final List<Container> containers;
  private final Set<Container> provided;
  private final Jdk jdk;
  private final Map<Side, Program> programs = new EnumMap<>(Side.class);
  private final List<CarriedLibraries.Carried> carried;
  private final List<JavaClass> original;
  private final List<JavaClass> added = new ArrayList<>();
  private final List<JavaClass> replacedInside = new ArrayList<>();
  private final Map<String, JavaClass> classes = new TreeMap<>();
  private final Map<String, List<Resource>> resources = new TreeMap<>();
  private final Set<String> withheld = new HashSet<>();
  private final Map<Side, List<JavaClass>> runtime = new EnumMap<>(Side.class);

  /** A file that is not a class. In a multi-release jar, {@code entry} may differ from its name. */
  public record Resource(Container container, String entry) {
    public byte[] read() {
      return container.read(entry);
    }
  }

  private Inputs(List<Container> containers, int firstProvided, Jdk jdk) {
    provided = Set.copyOf(containers.subList(firstProvided, containers.size()));
    this.jdk = jdk;
    this.containers = containers;
    for (Side side : Side.values()) {
      runtime.put(side, CleaveRuntime.of(side));
    }
    refuseIfSplit(containers.getFirst());
    containers.forEach(this::index);
    // The application may carry a copy of the API. The runtime's own takes its place.
    runtime.values().forEach(own -> own.forEach(type -> classes.remove(type.name())));
    original = List.copyOf(classes.values());
    carried =
        CarriedLibraries.find(
            original.stream().filter(type -> !isProvided(type)).toList(),
            resources,
            this::isProvided,
            jdk.platform());
  }

  public static Inputs read(
      Path application,
      List<Path> libraries,
      List<Path> provided,
      Jdk jdk,
      Diagnostics diagnostics) {
    ClassPath classPath = ClassPath.starting(application, diagnostics);
    int own = classPath.extend(libraries).size();
    List<Container> containers = classPath.extend(provided);
    try {
      return new Inputs(containers, own, jdk);
    } catch (BuildFailure e) {
      containers.forEach(Container::closeQuietly);
      throw e;
    }
  }

  private void index(Container container) {
    boolean multiRelease = container.isMultiRelease();
    Map<String, SortedMap<Integer, String>> entries = new LinkedHashMap<>();
    for (String entry : container.names()) {
      Matcher versioned = VERSIONED.matcher(entry);
      int release = versioned.matches() ? Integer.parseInt(versioned.group(1)) : 0;
      if (!entry.endsWith("/") && (release == 0 || (multiRelease && release <= RELEASE))) {
        entries.computeIfAbsent(unversioned(entry), _ -> new TreeMap<>()).put(release, entry);
      }
    }
    entries.forEach(
        (name, versions) -> {
          if (!name.endsWith(".class")) {
            resources
                .computeIfAbsent(name, _ -> new ArrayList<>())
                .add(new Resource(container, versions.lastEntry().getValue()));
          } else if (!name.endsWith("module-info.class")) {
            addClass(
                container, name.substring(0, name.length() - ".class".length()), versions.values());
          }
        });
  }

  /** The name of a jar entry without the prefix of a multi-release version. */
  public static String unversioned(String entry) {
    Matcher versioned = VERSIONED.matcher(entry);
    return versioned.matches() ? versioned.group(2) : entry;
  }

  /** Whether a jar's entry describes an enclave. */
  public static boolean isDeployment(String entry) {
    return entry.startsWith("dev/cleave/generated/") && entry.endsWith("/" + Deployment.FILE);
  }

  /** A library may have been split, and has then an enclave of its own. */
  private static void refuseIfSplit(Container application) {
    String classPath =
        application.manifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
    if (application.names().stream().anyMatch(Inputs::isDeployment)
        || String.valueOf(classPath).startsWith("lib/" + RUNTIME_JAR)
        || (application instanceof Bundle bundle
            && bundle.libraries().containsKey(bundle.libraryFolder() + RUNTIME_JAR))) {
      throw new BuildFailure(
          application.path().toString(),
          "this is already split",
          "Give cleave build the application's own jar.");
    }
  }

  private void addClass(Container container, String name, Collection<String> entries) {
    if (classes.containsKey(name) || jdk.moduleOf(name) != null) {
      return;
    }
    List<byte[]> versions = entries.stream().map(entry -> readClass(container, entry)).toList();
    try {
      JavaClass read = new JavaClass(new Origin.Input(container), versions);
      // The JVM cannot load a class from a path that is not its name.
      if (read.name().equals(name)) {
        classes.put(name, read);
      }
    } catch (RuntimeException e) {
      throw corrupt(container.place(name + ".class"));
    }
  }

  private static byte[] readClass(Container container, String entry) {
    byte[] bytes = container.read(entry);
    ByteBuffer start = ByteBuffer.wrap(bytes);
    if (bytes.length < 8 || start.getInt(0) != 0xcafebabe) {
      throw corrupt(container.place(entry));
    }
    int version = start.getChar(6);
    boolean preview = start.getChar(4) == 0xffff;
    if (version > NEWEST_CLASS_VERSION || preview) {
      throw new BuildFailure(
          container.place(entry),
          "this class needs "
              + (preview ? "the preview features of " : "")
              + "Java "
              + (version - NEWEST_CLASS_VERSION + RELEASE)
              + ", and the enclave runs plain Java "
              + RELEASE,
          "Compile with --release " + RELEASE + " or lower, and without --enable-preview.");
    }
    return bytes;
  }

  private static BuildFailure corrupt(String place) {
    return new BuildFailure(place, "this class file is corrupt", "Compile or download it again.");
  }

  /** The application first. */
  public List<Container> containers() {
    return containers;
  }

  /** Whether the host has a library already where it runs, so that a build leaves it out. */
  public boolean isProvided(Container library) {
    return provided.contains(library);
  }

  public boolean isProvided(JavaClass type) {
    return type.origin() instanceof Origin.Input(Container library) && isProvided(library);
  }

  public Jdk jdk() {
    return jdk;
  }

  /** The user's classes, sorted by name. */
  public Collection<JavaClass> classes() {
    return Collections.unmodifiableCollection(classes.values());
  }

  /** The same as the jars have them, before the build added or changed any. */
  public List<JavaClass> original() {
    return original;
  }

  /** By name, each in class-path order. */
  public Map<String, List<Resource>> resources() {
    return Collections.unmodifiableMap(resources);
  }

  public List<JavaClass> runtime(Side side) {
    return requireNonNull(runtime.get(side));
  }

  /** Adds a class that the build wrote as if it were the user's. */
  public void add(JavaClass type) {
    if (classes.put(type.name(), type) == null) {
      added.add(type);
    }
    programs.clear();
  }

  /** Takes a resource out of both sides' jars. */
  public void withhold(String resource) {
    resources.remove(resource);
    withheld.add(resource);
  }

  public boolean isWithheld(String entry) {
    return withheld.contains(unversioned(entry));
  }

  /** The classes that are in no jar. */
  public List<JavaClass> added() {
    return Collections.unmodifiableList(added);
  }

  /** Gives the enclave another version of a class than the host has. */
  public void replaceInside(JavaClass type) {
    replacedInside.add(type);
    programs.clear();
  }

  public List<CarriedLibraries.Carried> carried() {
    return carried;
  }

  /** The class names that the jars list for a service. */
  public List<String> providers(String service) {
    return resources.getOrDefault("META-INF/services/" + service, List.of()).stream()
        .flatMap(file -> new String(file.read(), UTF_8).lines())
        .map(line -> line.replaceFirst("#.*", "").strip())
        .filter(line -> !line.isEmpty())
        .toList();
  }

  /** The host may run any JDK, so it sees every version of a class. The enclave sees the newest. */
  public Program program(Side side) {
    return programs.computeIfAbsent(
        side,
        _ -> {
          Program all = new Program(jdk, classes).with(runtime(side));
          return side == Side.HOST
              ? all
              : all.with(
                      classes.values().stream()
                          .filter(type -> type.versions().size() > 1)
                          .map(type -> new JavaClass(type.origin(), type.bytes()))
                          .toList())
                  .with(CarriedLibraries.redirect(classes.values(), carried))
                  .with(replacedInside);
        });
  }

  @Override
  public void close() throws IOException {
    for (Container container : containers) {
      container.close();
    }
  }
}
