package dev.cleave.partition.shred;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.NamePattern;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.reach.Reflection;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarFile;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * Picks the resources that code inside names by a constant, and those that the configuration lists.
 */
public final class Resources {
  private static final String SERVICES = "META-INF/services/";

  private Resources() {}

  public static boolean isLookup(Use use) {
    return use.descriptor().startsWith("(Ljava/lang/String;")
        && (use.name().matches("get(System)?Resource(s|AsStream)?")
            || use.is("java/util/ResourceBundle", "getBundle"));
  }

  static SortedMap<String, byte[]> select(
      Inputs inputs, Config config, Reach reach, Diagnostics diagnostics) {
    Set<String> all = inputs.resources().keySet();
    Set<String> wanted = named(reach, all);
    for (Setting setting : config.resources()) {
      NamePattern pattern = NamePattern.ofResources(setting.value());
      List<String> found = all.stream().filter(pattern::matches).toList();
      if (found.isEmpty()) {
        diagnostics.error(
            setting.place(),
            "resources names \"" + setting.value() + "\", which matches no file in the jars",
            Nearest.question(setting.value(), all) + "Write the path as it is in the jar.");
      }
      wanted.addAll(found);
    }
    diagnostics.stopOnErrors();
    SortedMap<String, byte[]> selected = new TreeMap<>();
    inputs
        .resources()
        .forEach(
            (name, files) -> {
              if (wanted.contains(name) && !name.equals(JarFile.MANIFEST_NAME)) {
                selected.put(
                    name, name.startsWith(SERVICES) ? merged(files) : files.getFirst().read());
              }
            });
    return selected;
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
