package dev.cleave.partition.feature;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Invocation;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@code getInstance} of a JCA class keeps the algorithms that it names, as the JDK's providers
 * list them.
 */
final class Algorithms implements Feature {
  private static final List<String> ENGINE_PACKAGES =
      List.of(
          "java/security/",
          "java/security/cert/",
          "javax/crypto/",
          "javax/net/ssl/",
          "javax/security/auth/login/",
          "javax/smartcardio/",
          "javax/xml/crypto/dsig/",
          "javax/xml/crypto/dsig/keyinfo/");

  private final Analysis analysis;
  private final World world;
  private final Providers providers;
  private final Map<String, List<List<String>>> rules = new HashMap<>();
  private final Set<String> implementations = new HashSet<>();
  private final Set<String> wanted = new HashSet<>();
  private final Map<String, Set<Point>> waiting = new HashMap<>();

  Algorithms(Analysis analysis, World world) {
    this.analysis = analysis;
    this.world = world;
    providers = new Providers(world.inputs().jdk(), world.modules());
    Table.rows(Algorithms.class, "algorithms.txt")
        .forEach(
            row ->
                rules
                    .computeIfAbsent(row.getFirst(), _ -> new ArrayList<>())
                    .add(row.subList(1, row.size())));
  }

  @Override
  public void start() {
    providers.services().forEach(service -> implementations.add(service.className()));
    for (String type :
        providers.services().map(Providers.Service::type).distinct().sorted().toList()) {
      ENGINE_PACKAGES.forEach(
          prefix ->
              analysis.afterCall(prefix + type, "getInstance", call -> onGetInstance(type, call)));
    }
  }

  private static String key(JavaMethod method) {
    return method.owner().name() + "#" + method.name();
  }

  private void onGetInstance(String type, Invocation call) {
    boolean ruled =
        rules.getOrDefault(key(call.caller()), List.of()).stream()
            .anyMatch(rule -> rule.getFirst().equals(type));
    if (ruled
        || !call.descriptor().startsWith("(Ljava/lang/String;")
        || key(call.caller()).equals(key(call.callee()))) {
      return;
    }
    for (String name : call.operand(0).isKnown() ? call.operand(0).constants() : List.of("*")) {
      if (call.at().link(List.of(name))) {
        keep(type, name, call.at());
        if (name.equals("*")
            && call.isFromInput()
            && world.classification().isApplication(call.caller().owner())) {
          world
              .diagnostics()
              .warn(
                  call.at().site().orElseThrow().place(),
                  "this algorithm's name is known only at run time, so the enclave keeps every "
                      + type
                      + " of the JDK",
                  "Pass a constant to keep that one alone.");
        }
      }
    }
  }

  @Override
  public void onReached(JavaMethod method) {
    for (List<String> rule : rules.getOrDefault(key(method), List.of())) {
      rule.stream()
          .skip(1)
          .forEach(name -> keep(rule.getFirst(), name, analysis.onBehalfOf(method, "")));
    }
  }

  private void keep(String type, String name, Point at) {
    Stream<Providers.Service> found =
        name.equals("*")
            ? providers.services().filter(service -> service.type().equals(type))
            : providers.find(type, spellings(type, name)).stream();
    Point cause =
        analysis.beside(
            at,
            name.equals("*")
                ? "as any " + type + ", whose name is known only at run time"
                : "as the " + type + " " + name);
    for (String implementation :
        found.map(Providers.Service::className).distinct().sorted().toList()) {
      wanted.add(implementation);
      waiting.getOrDefault(implementation, Set.of()).forEach(analysis.agenda::revisit);
      analysis.methods(implementation, "<init>"::equals).stream()
          .filter(
              method ->
                  method
                      .descriptor()
                      .matches(
                          "\\((Ljava/security/[\\w/]+Parameters;|Ljavax/crypto/KDFParameters;)?\\)V"))
          .forEach(method -> analysis.invoke(method, cause));
    }
  }

  /** A cipher is looked for with its mode and padding, then with either, then with neither. */
  private static List<String> spellings(String type, String name) {
    String[] parts = name.split("\\s*/(?!224|256)\\s*", -1);
    return type.equals("Cipher") && parts.length == 3
        ? List.of(
            String.join("/", parts),
            parts[0] + "/" + parts[1],
            parts[0] + "//" + parts[2],
            parts[0])
        : List.of(name);
  }

  /** Some providers make their services with a chain of {@code new}. */
  @Override
  public boolean mayMake(TypeNode type, Point at) {
    if (wanted.contains(type.name)
        || !implementations.contains(type.name)
        || at.method()
            .filter(
                method ->
                    method.signature().equals("newInstance(Ljava/lang/Object;)Ljava/lang/Object;"))
            .isEmpty()) {
      return true;
    }
    waiting.computeIfAbsent(type.name, _ -> new LinkedHashSet<>()).add(at);
    return false;
  }
}
