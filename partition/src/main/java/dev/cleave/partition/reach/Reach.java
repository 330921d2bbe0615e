package dev.cleave.partition.reach;

import dev.cleave.partition.hint.Hint;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.tree.FieldNode;

/** What a {@link Solver} has found, each thing with the first reason for it. */
public final class Reach {
  final Map<JavaMethod, Reason> methods = new LinkedHashMap<>();
  final Set<JavaMethod> called = new HashSet<>();
  final Set<JavaMethod> linked = new HashSet<>();
  final Map<String, Reason> mentioned = new LinkedHashMap<>();
  final Map<String, Reason> instances = new LinkedHashMap<>();
  final Map<String, Reason> lambdas = new LinkedHashMap<>();
  final Map<String, List<JavaClass>> instancesBySupertype = new HashMap<>();
  final Set<String> fields = new HashSet<>();
  final Set<String> whole = new HashSet<>();
  final Set<JavaMethod> withUnseenCallers = new HashSet<>();

  /** The classes that reflection uses whole, each with the methods that make it so. */
  final Map<JavaClass, Set<JavaMethod>> reflected = new LinkedHashMap<>();

  /** The types of lambdas, and of proxies for the other side's live objects. */
  final Set<String> classless = new HashSet<>();

  boolean unknownCode;

  final Set<String> casts = new HashSet<>();
  final Map<String, Map<String, Reason>> callsByOwner = new HashMap<>();
  private final Program program;

  private final Predicate<JavaClass> opaque;

  Reach(Program program, Predicate<JavaClass> opaque) {
    this.program = program;
    this.opaque = opaque;
  }

  /** Whether the solver does not look inside a class. */
  boolean isOpaque(JavaClass type) {
    return type.isJdk() || opaque.test(type);
  }

  /** Whether the program uses a library into which the solver does not look. */
  boolean usesOpaqueLibrary() {
    return mentioned.keySet().stream()
        .flatMap(name -> Stream.ofNullable(program.find(name)))
        .anyMatch(opaque);
  }

  public Program program() {
    return program;
  }

  /** The methods that may run. */
  public Map<JavaMethod, Reason> methods() {
    return Collections.unmodifiableMap(methods);
  }

  /** Whether an instruction or a root leads to the method, and not only an assumption. */
  public boolean isCalled(JavaMethod method) {
    return called.contains(method);
  }

  /** Whether something other than a call instruction may run the method, with any arguments. */
  boolean hasUnseenCallers(JavaMethod method) {
    return withUnseenCallers.contains(method);
  }

  /** Why a virtual call may reach an object of a type, if one may. */
  public Optional<Reason> callOn(String type, String signature) {
    return program.supertypes(type).stream()
        .flatMap(
            supertype ->
                Stream.ofNullable(callsByOwner.getOrDefault(supertype, Map.of()).get(signature)))
        .findFirst();
  }

  /** Whether code that is in none of the jars runs on this side, as a library's users do. */
  public boolean hasUnknownCode() {
    return unknownCode;
  }

  /** Whether code tests for, or casts to, exactly this class. */
  public boolean isCastTo(String name) {
    return casts.contains(name);
  }

  /** Whether a call links to this declaration, though only its overrides may run. */
  public boolean isLinked(JavaMethod method) {
    return linked.contains(method);
  }

  /** The classes that must be loadable, by name. Some may be missing from the program. */
  public Map<String, Reason> mentioned() {
    return Collections.unmodifiableMap(mentioned);
  }

  /** The classes and array types of which objects are made. */
  public Map<String, Reason> instances() {
    return Collections.unmodifiableMap(instances);
  }

  /** The interfaces that lambdas implement. */
  public Map<String, Reason> lambdas() {
    return Collections.unmodifiableMap(lambdas);
  }

  /** The instantiated subtypes of a type. A lambda stands here as its interface. */
  public List<JavaClass> instancesOf(String supertype) {
    return List.copyOf(instancesBySupertype.getOrDefault(supertype, List.of()));
  }

  public boolean usesField(JavaClass owner, FieldNode field) {
    return fields.contains(owner.name() + "." + field.name);
  }

  /** Whether reflection may use any member of the class. */
  public boolean isWhole(JavaClass type) {
    return whole.contains(type.name());
  }

  /** What the models of reflection found, for an analysis that may reach fewer of its causes. */
  public List<Hint> reflected() {
    List<Hint> hints = new ArrayList<>();
    reflected.forEach(
        (type, causes) ->
            causes.forEach(
                cause ->
                    hints.addAll(
                        Hint.whole(new Hint.Runs(cause), type, program, "by reflection"))));
    return hints;
  }

  /** The instructions of the reachable methods of the classes that pass a test. */
  public List<Site> sites(Predicate<JavaClass> owners) {
    return methods.keySet().stream()
        .filter(method -> owners.test(method.owner()))
        .flatMap(method -> method.sites().stream())
        .toList();
  }

  /** The instructions that lead to a site, from it back to a root. */
  public List<Site> chain(Site site) {
    List<Site> chain = new ArrayList<>();
    for (Optional<Site> at = Optional.of(site); at.isPresent(); ) {
      chain.add(at.get());
      at = Optional.ofNullable(methods.get(at.get().method())).flatMap(Reason::instruction);
    }
    return chain;
  }
}
