package dev.cleave.partition.feature;

import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.Table;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The algorithms of a JDK's security providers, in their order of preference. A target's JDK cannot
 * be asked, and the builder's may have other providers, so for that a table answers.
 */
public final class Providers {
  private static final String MODULE = "module";
  private static final String ALIAS = "Alg.Alias.";

  /** The names are in upper case. */
  record Service(String provider, String type, String className, List<String> names) {}

  private final List<Service> services = new ArrayList<>();

  Providers(Jdk jdk, Set<String> modules) {
    boolean linked = false;
    String provider = "";
    for (List<String> row : jdk.isNamed() ? table() : running()) {
      if (row.getFirst().equals(MODULE)) {
        linked = modules.contains(row.get(1));
        provider = row.get(2);
      } else if (linked) {
        services.add(new Service(provider, row.getFirst(), row.get(1), row.subList(2, row.size())));
      }
    }
  }

  Stream<Service> services() {
    return services.stream();
  }

  /** In the first provider that has any of the names, the first that it has. */
  Optional<Service> find(String type, List<String> names) {
    List<String> wanted = names.stream().map(Providers::upper).toList();
    List<Service> found =
        services()
            .filter(service -> service.type().equals(type))
            .filter(service -> !Collections.disjoint(service.names(), wanted))
            .toList();
    return wanted.stream()
        .flatMap(name -> found.stream().filter(service -> service.names().contains(name)))
        .filter(service -> service.provider().equals(found.getFirst().provider()))
        .findFirst();
  }

  public static List<List<String>> table() {
    return Table.rows(Providers.class, "providers.txt");
  }

  /** Those of this JVM, as rows of the table. */
  public static List<List<String>> running() {
    List<List<String>> rows = new ArrayList<>();
    for (Provider provider : Security.getProviders()) {
      String module = String.valueOf(provider.getClass().getModule().getName());
      rows.add(List.of(MODULE, module, provider.getName()));
      Map<String, SortedSet<String>> aliases = aliases(provider);
      provider.getServices().stream()
          .map(service -> row(service, aliases))
          .sorted(Comparator.comparing(row -> String.join(" ", row)))
          .forEach(rows::add);
    }
    return rows;
  }

  /** By the type and algorithm that they stand for. */
  private static Map<String, SortedSet<String>> aliases(Provider provider) {
    Map<String, SortedSet<String>> aliases = new HashMap<>();
    for (String key : provider.stringPropertyNames()) {
      if (key.startsWith(ALIAS)) {
        String[] typeAndAlias = key.substring(ALIAS.length()).split("\\.", 2);
        aliases
            .computeIfAbsent(
                upper(typeAndAlias[0] + "." + provider.getProperty(key)), _ -> new TreeSet<>())
            .add(upper(typeAndAlias[1]));
      }
    }
    return aliases;
  }

  private static List<String> row(
      Provider.Service service, Map<String, SortedSet<String>> aliases) {
    // Some providers spell a nested class with a dot.
    String className =
        service.getClassName().replaceFirst("(\\.[A-Z]\\w*)\\.", "$1\\$").replace('.', '/');
    return Stream.concat(
            Stream.of(service.getType(), className, upper(service.getAlgorithm())),
            aliases
                .getOrDefault(
                    upper(service.getType() + "." + service.getAlgorithm()), new TreeSet<>())
                .stream())
        .toList();
  }

  private static String upper(String name) {
    return name.toUpperCase(Locale.ROOT);
  }
}
