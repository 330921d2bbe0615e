package dev.cleave.partition.leak;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.Grants;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.NamePattern;
import dev.cleave.partition.leak.rule.Unfollowed;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The libraries in an enclave by size, so that the largest can be left to rules. */
final class Libraries {
  private static final int PACKAGE_DEPTH = 3;
  private static final Pattern CONNECTS =
      Pattern.compile(
          "java/net/(Socket|http/.*)|java/nio/channels/.*SocketChannel|javax/net/.*SocketFactory");

  private final Plan plan;
  private final boolean mayConnect;
  private final SortedMap<String, Integer> methods = new TreeMap<>();
  private final Map<String, List<JavaClass>> classes = new HashMap<>();

  Libraries(Plan plan, Config config, Marks marks) {
    this.plan = plan;
    mayConnect = config.grants().has(Grants.Kind.CONNECT);
    Set<String> own = new HashSet<>();
    List<NamePattern> wrapped =
        config.shields().keySet().stream()
            .map(name -> NamePattern.ofClasses(name.value().replaceFirst("#.*", "").strip()))
            .toList();
    for (JavaClass type : plan.enclave().program().classes()) {
      if (type.isInput()) {
        classes.computeIfAbsent(nameOf(type), _ -> new ArrayList<>()).add(type);
        if (!plan.classification().isNeutral(type)
            || type.name().startsWith("dev/cleave/")
            || type.header().fields.stream().anyMatch(field -> marks.hasField(type, field.name))
            || wrapped.stream().anyMatch(pattern -> pattern.matches(type.name()))) {
          own.add(nameOf(type));
        }
      }
    }
    plan.enclave().methods().keySet().stream()
        .map(JavaMethod::owner)
        .filter(JavaClass::isInput)
        .forEach(type -> methods.merge(nameOf(type), 1, Integer::sum));
    methods.keySet().removeAll(own);
  }

  /** A jar, or in the application's own jar a package, since that may bundle libraries. */
  private String nameOf(JavaClass type) {
    if (!plan.classification().isApplication(type) && type.origin() instanceof Origin.Input input) {
      return String.valueOf(input.container().path().getFileName());
    }
    return Stream.of(type.packageName().split("/", -1))
        .limit(PACKAGE_DEPTH)
        .collect(joining(".", "", ".**"));
  }

  /** Those of which the enclave reaches more methods than that. */
  Unfollowed above(int most) {
    List<String> names =
        methods.entrySet().stream()
            .filter(one -> one.getValue() > most)
            .map(Map.Entry::getKey)
            .toList();
    Set<String> all = new HashSet<>();
    Set<String> connecting = new HashSet<>();
    for (String name : names) {
      Set<JavaClass> members = Set.copyOf(requireNonNull(classes.get(name)));
      List<String> memberNames = members.stream().map(JavaClass::name).toList();
      all.addAll(memberNames);
      if (mayConnect
          && plan.enclave().sites(members::contains).stream()
              .flatMap(site -> site.uses().stream())
              .anyMatch(use -> CONNECTS.matcher(use.owner()).matches())) {
        connecting.addAll(memberNames);
      }
    }
    return new Unfollowed(names, all, connecting);
  }
}
