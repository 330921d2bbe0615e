package dev.cleave.partition.shred;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.NamePattern;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import dev.cleave.partition.hint.Hint;
import dev.cleave.partition.hint.Hints;
import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.reach.Reflection;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * Picks the resources that code inside names by a constant, and those that the configuration lists.
 */
public final class Resources {
  private static final String SERVICES = "META-INF/services/";

  /** A signature or an index would no longer match a changed jar. */
  private static final Pattern STALE =
      Pattern.compile(
          "META-INF/([^/]+\\.(SF|RSA|DSA|EC)|SIG-[^/]+|INDEX\\.LIST|MANIFEST\\.MF)",
          Pattern.CASE_INSENSITIVE);

  private final Inputs inputs;
  private final Set<String> wanted;

  public static boolean isStale(String name) {
    return STALE.matcher(name).matches();
  }

  public static boolean isLookup(Use use) {
    return use.descriptor().startsWith("(Ljava/lang/String;")
        && (use.name().matches("get(System)?Resource(s|AsStream)?")
            || use.is("java/util/ResourceBundle", "getBundle"));
  }

  Resources(Inputs inputs, Config config, Hints hints, Reach reach, Diagnostics diagnostics) {
    this.inputs = inputs;
    Set<String> all = inputs.resources().keySet();
    wanted = named(reach, all);
    wanted.addAll(hints.trace().all(Trace.RESOURCE));
    Set<Hint.When> met =
        reach.methods().keySet().stream()
            .map(JavaMethod::owner)
            .distinct()
            .flatMap(type -> Hint.metBy(type).stream())
            .collect(Collectors.toSet());
    // Native libraries have their own place in the image.
    hints.resources().stream()
        .filter(files -> met.contains(files.when()))
        .forEach(
            files ->
                all.stream()
                    .filter(files.names())
                    .filter(name -> !name.matches(".*\\.(so|dll|dylib|jnilib)"))
                    .forEach(wanted::add));
    for (Setting setting : config.resources()) {
      NamePattern pattern = NamePattern.ofResources(setting.value());
      List<String> found =
          Stream.concat(
                  all.stream(),
                  inputs.jdk().modules().keySet().stream()
                      .flatMap(module -> inputs.jdk().resourceNames(module).stream()))
              .filter(pattern::matches)
              .toList();
      if (found.isEmpty()) {
        diagnostics.error(
            setting.place(),
            "resources names \"" + setting.value() + "\", which matches no file in the jars",
            Nearest.question(setting.value(), all) + "Write the path as it is in the jar.");
      }
      wanted.addAll(found);
    }
    diagnostics.stopOnErrors();
  }

  boolean isNamed(String name) {
    return wanted.contains(name);
  }

  /** Those of the jars that are named, and those that {@code more} passes. */
  SortedMap<String, byte[]> read(Predicate<String> more) {
    SortedMap<String, byte[]> selected = new TreeMap<>();
    inputs
        .resources()
        .forEach(
            (name, files) -> {
              if ((isNamed(name) || more.test(name)) && !isStale(name)) {
                selected.put(
                    name, name.startsWith(SERVICES) ? merged(files) : files.getFirst().read());
              }
            });
    return selected;
  }

  /**
   * Removes those that the JVM will find in a preserved jar. A merged list of providers stays,
   * since it fixes their order.
   */
  void leaveIn(Predicate<Container> preserved, SortedMap<String, byte[]> selected) {
    inputs
        .resources()
        .forEach(
            (name, files) -> {
              if (files.stream()
                  .limit(name.startsWith(SERVICES) ? files.size() : 1)
                  .allMatch(file -> preserved.test(file.container()))) {
                selected.remove(name);
              }
            });
  }

  /** The name often passes through a helper, so any constant in reachable code counts. */
  private static Set<String> named(Reach reach, Set<String> all) {
    Set<String> wanted = new HashSet<>();
    List<Site> sites = reach.sites(JavaClass::isInput);
    List<Use> uses = sites.stream().flatMap(site -> site.uses().stream()).toList();
    boolean lookups = uses.stream().anyMatch(Resources::isLookup);
    boolean services = uses.stream().anyMatch(Reflection::loadsService);
    for (Site site : sites) {
      Object constant = site.instruction() instanceof LdcInsnNode load ? load.cst : null;
      if (services && constant instanceof Type service) {
        wanted.add(SERVICES + service.getInternalName().replace('/', '.'));
      } else if (lookups && constant instanceof String text) {
        wanted.add(text.replaceFirst("^/", ""));
        wanted.add(site.method().owner().packageName() + "/" + text);
        wanted.add(text.replace('.', '/') + ".properties");
      }
    }
    all.stream()
        .filter(
            name ->
                wanted.contains(
                    name.replaceFirst("(_[A-Za-z]{2,4}){1,3}\\.properties$", ".properties")))
        .toList()
        .forEach(wanted::add);
    return wanted;
  }

  private static byte[] merged(List<Inputs.Resource> files) {
    return files.stream()
        .map(file -> new String(file.read(), UTF_8))
        .collect(joining("\n"))
        .getBytes(UTF_8);
  }
}
