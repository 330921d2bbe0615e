package dev.cleave.partition.read;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The classes that one JVM can load, with the JVM's rules for finding their members. */
public final class Program {
  public static final String OBJECT = "java/lang/Object";
  public static final String THROWABLE = "java/lang/Throwable";

  private final Jdk jdk;
  private final Map<String, JavaClass> classes;
  private final Map<String, Set<String>> supertypes = new HashMap<>();

  private final Map<String, Optional<JavaClass>> found = new HashMap<>();
  private final Map<JavaClass, List<JavaClass>> lineages = new HashMap<>();
  private final Map<String, List<JavaClass>> ancestries = new HashMap<>();

  Program(Jdk jdk, Map<String, JavaClass> classes) {
    this.jdk = jdk;
    this.classes = classes;
  }

  /** This program with some classes added or replaced. */
  public Program with(Collection<JavaClass> changed) {
    Map<String, JavaClass> all = new TreeMap<>(classes);
    changed.forEach(added -> all.put(added.name(), added));
    return new Program(jdk, all);
  }

  public Jdk jdk() {
    return jdk;
  }

  /** All but the JDK's, sorted by name. */
  public Collection<JavaClass> classes() {
    return Collections.unmodifiableCollection(classes.values());
  }

  public @Nullable JavaClass find(@Nullable String name) {
    if (name == null) {
      return null;
    }
    return found
        .computeIfAbsent(
            name,
            _ ->
                Optional.ofNullable(classes.get(name))
                    .or(() -> Optional.ofNullable(jdk.find(name))))
        .orElse(null);
  }

  public JavaClass get(String name) {
    return requireNonNull(find(name), name);
  }

  /** A class and its superclasses, as far as they exist. */
  public List<JavaClass> lineage(JavaClass start) {
    return lineages.computeIfAbsent(start, this::findLineage);
  }

  private List<JavaClass> findLineage(JavaClass start) {
    List<JavaClass> chain = new ArrayList<>();
    for (JavaClass at = start;
        at != null && !chain.contains(at);
        at = find(at.header().superName)) {
      chain.add(at);
    }
    return List.copyOf(chain);
  }

  /** The nearest of a class and its superclasses that is the JDK's. */
  public JavaClass jdkRoot(JavaClass start) {
    return lineage(start).stream()
        .filter(JavaClass::isJdk)
        .findFirst()
        .orElseGet(() -> get(OBJECT));
  }

  /** The names of a type and all its supertypes, also those that are missing, nearest first. */
  public Set<String> supertypes(String name) {
    Set<String> known = supertypes.get(name);
    if (known == null) {
      known = new LinkedHashSet<>();
      Deque<String> todo = new ArrayDeque<>(List.of(name));
      while (!todo.isEmpty()) {
        String next = todo.remove();
        JavaClass found = known.add(next) ? find(next) : null;
        if (found != null && found.header().superName != null) {
          todo.add(found.header().superName);
          todo.addAll(found.header().interfaces);
        }
      }
      supertypes.put(name, known);
    }
    return known;
  }

  /** The supertypes that exist, and the type itself. */
  public List<JavaClass> ancestors(String name) {
    return ancestries.computeIfAbsent(
        name,
        _ ->
            supertypes(name).stream()
                .flatMap(supertype -> Stream.ofNullable(find(supertype)))
                .toList());
  }

  /** Works on internal names, in which an array's name is its descriptor. */
  public boolean isSubtype(String name, String of) {
    if (name.equals(of) || of.equals(OBJECT)) {
      return true;
    }
    if (!name.startsWith("[")) {
      return supertypes(name).contains(of);
    }
    if (!of.startsWith("[")) {
      return of.equals("java/io/Serializable") || of.equals("java/lang/Cloneable");
    }
    Type part = Type.getType(name.substring(1));
    Type ofPart = Type.getType(of.substring(1));
    return part.getSort() >= Type.ARRAY
        && ofPart.getSort() >= Type.ARRAY
        && isSubtype(part.getInternalName(), ofPart.getInternalName());
  }

  /** The declaration that a call links to. */
  public @Nullable JavaMethod resolve(String owner, String signature) {
    JavaClass start = find(owner.startsWith("[") ? OBJECT : owner);
    if (start == null) {
      return null;
    }
    for (JavaClass at : lineage(start)) {
      JavaMethod found = at.method(signature);
      if (found != null) {
        return found;
      }
    }
    return fromInterfaces(start, signature);
  }

  /** The method that a virtual call runs on an object of exactly this class. */
  public @Nullable JavaMethod select(JavaClass receiver, String signature) {
    for (JavaClass at : lineage(receiver)) {
      JavaMethod found = at.method(signature);
      if (found != null && found.isVirtual()) {
        return found;
      }
    }
    return fromInterfaces(receiver, signature);
  }

  /** The methods, own and inherited, that a subclass can override and others can call. */
  public List<JavaMethod> overridable(JavaClass type) {
    Map<String, JavaMethod> found = new TreeMap<>();
    for (JavaMethod method :
        ancestors(type.name()).stream().flatMap(ancestor -> ancestor.methods().stream()).toList()) {
      JavaMethod selected = method.isVirtual() ? select(type, method.signature()) : null;
      if (selected != null
          && !selected.is(ACC_FINAL)
          && (selected.is(ACC_PUBLIC) || !selected.owner().isJdk())) {
        found.put(selected.signature(), selected);
      }
    }
    return List.copyOf(found.values());
  }

  /** The most specific declaration, preferring one with a body. */
  private @Nullable JavaMethod fromInterfaces(JavaClass start, String signature) {
    List<JavaMethod> all = new ArrayList<>();
    for (JavaClass type : ancestors(start.name())) {
      JavaMethod found = type.is(ACC_INTERFACE) ? type.method(signature) : null;
      if (found != null && found.isVirtual()) {
        all.add(found);
      }
    }
    return all.stream()
        .filter(method -> all.stream().noneMatch(other -> overrides(other, method)))
        .max(Comparator.comparing(JavaMethod::hasBody))
        .orElse(null);
  }

  private boolean overrides(JavaMethod lower, JavaMethod upper) {
    return !lower.equals(upper) && isSubtype(lower.owner().name(), upper.owner().name());
  }

  /** The class that declares the field that an access links to. */
  public @Nullable JavaClass fieldOwner(String owner, String name) {
    for (JavaClass type : ancestors(owner)) {
      if (type.field(name) != null) {
        return type;
      }
    }
    return null;
  }
}
