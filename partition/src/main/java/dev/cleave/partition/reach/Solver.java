package dev.cleave.partition.reach;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds what code can reach: a method runs if a call selects it for a class that is instantiated.
 * Roots may be added between runs of {@link #solve}. It works breadth first, so chains are short.
 *
 * <p>It does not look inside the JDK. It assumes that the JDK may call, on any object, every method
 * that a JDK supertype declares.
 */
public final class Solver {
  private final Program program;
  private final List<Model> models;
  private final Reach reach;
  private final Deque<JavaMethod> todo = new ArrayDeque<>();
  private final Map<String, Map<String, Reason>> callsByOwner;
  private final Set<String> initialized = new HashSet<>();
  private final Set<String> dispatched = new HashSet<>();

  public Solver(Program program, List<Model> extra) {
    this(program, extra, _ -> false);
  }

  /** It treats the {@code opaque} classes as it does the JDK's. */
  public Solver(Program program, List<Model> extra, Predicate<JavaClass> opaque) {
    this.program = program;
    models = Stream.concat(Stream.of(new Instructions(), new Enums()), extra.stream()).toList();
    reach = new Reach(program, opaque);
    callsByOwner = reach.callsByOwner;
  }

  public Program program() {
    return program;
  }

  public Reach solve() {
    for (JavaMethod method; (method = todo.poll()) != null; ) {
      Reason reason = requireNonNull(reach.methods.get(method));
      for (MethodNode body : method.bodies()) {
        Instructions.mentionVerified(this, body, reason);
      }
      for (Site site : method.sites()) {
        models.forEach(model -> model.onSite(this, site));
      }
    }
    return reach;
  }

  /** The method may run. */
  public void reach(JavaMethod method, Reason reason) {
    if (!(reason instanceof Reason.Assumed)) {
      reach.called.add(method);
    }
    if (!(reason instanceof Reason.At at
        && at.site().uses().stream().anyMatch(use -> use.name().equals(method.name())))) {
      reach.withUnseenCallers.add(method);
    }
    if (reach.isOpaque(method.owner()) || reach.methods.putIfAbsent(method, reason) != null) {
      return;
    }
    link(method, reason);
    todo.add(method);
    if (method.is(ACC_STATIC)) {
      initialize(method.owner(), reason);
    }
  }

  private void link(JavaMethod method, Reason reason) {
    if (!method.owner().isJdk() && reach.linked.add(method)) {
      mention(method.owner().name(), reason);
      mention(Type.getMethodType(method.descriptor()), reason);
      method.header().exceptions.forEach(thrown -> mention(thrown, reason));
    }
  }

  /** Does what an instruction that uses the member would. */
  public void use(Use use, Reason reason) {
    mention(Type.getObjectType(use.owner()), reason);
    mention(Type.getType(use.descriptor()), reason);
    if (use.isField()) {
      JavaClass owner = program.fieldOwner(use.owner(), use.name());
      if (owner != null) {
        reach.fields.add(owner.name() + "." + use.name());
        if (!use.hasReceiver()) {
          initialize(owner, reason);
        }
      }
      return;
    }
    JavaMethod declared = program.resolve(use.owner(), use.signature());
    if (declared != null && use.isVirtualCall() && declared.isVirtual()) {
      link(declared, reason);
      callVirtually(use.owner(), use.signature(), reason);
    } else if (declared != null) {
      reach(declared, reason);
    }
  }

  /** Calls a method of {@code holder} as the program would: virtually, or making the object. */
  public void call(JavaClass holder, JavaMethod method, Reason reason) {
    if (method.isConstructor()) {
      instantiate(holder.name(), reason);
    }
    int opcode =
        method.is(ACC_STATIC) ? INVOKESTATIC : method.isVirtual() ? INVOKEVIRTUAL : INVOKESPECIAL;
    use(new Use(opcode, holder.name(), method.name(), method.descriptor()), reason);
  }

  private void callVirtually(String owner, String signature, Reason reason) {
    Map<String, Reason> calls = callsByOwner.computeIfAbsent(owner, _ -> new LinkedHashMap<>());
    // A root's call is remembered over an instruction's, as it says more: its arguments are
    // unknown.
    if (!calls.containsKey(signature)
        || (reason instanceof Reason.Root && calls.get(signature) instanceof Reason.At)) {
      calls.put(signature, reason);
      reach.instancesOf(owner).forEach(type -> dispatch(type, owner, signature, reason));
    }
  }

  private void dispatch(JavaClass receiver, String owner, String signature, Reason reason) {
    JavaMethod target = program.select(receiver, signature);
    if (target == null || target.is(ACC_ABSTRACT)) {
      return;
    }
    reach(target, reason);
    JavaMethod declared = program.resolve(owner, signature);
    if (declared != null && !declared.is(ACC_PUBLIC | ACC_PROTECTED)) {
      // A method of another package does not override a package-private one.
      program.lineage(receiver).stream()
          .filter(type -> type.packageName().equals(declared.owner().packageName()))
          .map(type -> type.method(signature))
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(method -> reach(method, reason));
    }
  }

  /** Objects of a class or array type may exist. */
  public void instantiate(String name, Reason reason) {
    if (reach.instances.putIfAbsent(name, reason) == null) {
      mention(Type.getObjectType(name), reason);
      JavaClass type = program.find(name);
      if (type != null) {
        receive(type, reason);
        models.forEach(model -> model.onInstance(this, type, reason));
      }
    }
  }

  void noteCast(String name) {
    reach.casts.add(name);
  }

  /** Code in none of the jars may implement any public type, and set any public field. */
  public void assumeUnknownCode() {
    reach.unknownCode = true;
  }

  /** A lambda of a type may exist, so its default methods may run. */
  public void instantiateLambda(String interfaceName, Reason reason) {
    reach.lambdas.putIfAbsent(interfaceName, reason);
    instantiateProxy(interfaceName, reason);
  }

  /** The same for the proxy of the other side's live object, which is no object of this side's. */
  public void instantiateProxy(String typeName, Reason reason) {
    JavaClass type = program.find(typeName);
    if (reach.classless.add(typeName) && type != null) {
      mention(typeName, reason);
      receive(type, reason);
    }
  }

  private void receive(JavaClass type, Reason reason) {
    if (!dispatched.add(type.name())) {
      return;
    }
    initialize(type, reason);
    for (String supertype : program.supertypes(type.name())) {
      reach.instancesBySupertype.computeIfAbsent(supertype, _ -> new ArrayList<>()).add(type);
    }
    if (reach.isOpaque(type)) {
      return;
    }
    for (JavaClass supertype : program.ancestors(type.name())) {
      new LinkedHashMap<>(callsByOwner.getOrDefault(supertype.name(), Map.of()))
          .forEach((signature, why) -> dispatch(type, supertype.name(), signature, why));
      if (reach.isOpaque(supertype)) {
        assumeCalls(type, supertype, reason);
      }
    }
  }

  /** Unseen code may call, on objects of {@code type}, whatever {@code supertype} declares. */
  public void assumeCalls(JavaClass type, JavaClass supertype, Reason objectMade) {
    for (JavaMethod method : supertype.methods()) {
      if (method.isVirtual()
          && method.is(ACC_PUBLIC | ACC_PROTECTED)
          && !method.signature().equals("clone()Ljava/lang/Object;")) {
        dispatch(type, supertype.name(), method.signature(), new Reason.Assumed(objectMade));
      }
    }
  }

  /** The class's static initializer may run. */
  public void initialize(JavaClass type, Reason reason) {
    if (!initialized.add(type.name())) {
      return;
    }
    mention(type.name(), reason);
    JavaMethod initializer = type.method("<clinit>()V");
    if (initializer != null) {
      reach(initializer, reason);
    }
    for (JavaClass supertype :
        type.is(ACC_INTERFACE) ? List.<JavaClass>of() : program.ancestors(type.name())) {
      if (!supertype.is(ACC_INTERFACE)
          || supertype.methods().stream()
              .anyMatch(method -> !method.is(ACC_ABSTRACT | ACC_STATIC))) {
        initialize(supertype, reason);
      }
    }
    models.forEach(model -> model.onInitialized(this, type, reason));
  }

  /** Reflection may make the class and use any of its members, inherited ones too. */
  public void keepWhole(JavaClass type, Reason reason) {
    if (type.isConcrete()) {
      instantiate(type.name(), reason);
    }
    initialize(type, reason);
    if (type.isInput()) {
      reason
          .instruction()
          .ifPresent(
              site ->
                  reach
                      .reflected
                      .computeIfAbsent(type, _ -> new LinkedHashSet<>())
                      .add(site.method()));
    }
    for (JavaClass ancestor : program.ancestors(type.name())) {
      if (!ancestor.isJdk() && !reach.whole.contains(ancestor.name())) {
        keep(ancestor, _ -> true, reason);
      }
    }
  }

  /** Reflection may use a class's fields, and those of its own methods that pass. */
  void keep(JavaClass type, Predicate<JavaMethod> methods, Reason reason) {
    if (type.methods().stream().allMatch(methods)) {
      reach.whole.add(type.name());
    }
    for (FieldNode field : type.isJdk() ? List.<FieldNode>of() : type.header().fields) {
      reach.fields.add(type.name() + "." + field.name);
      mention(Type.getType(field.desc), reason);
    }
    for (JavaMethod method : type.methods().stream().filter(methods).toList()) {
      if (method.isConstructor() && type.isConcrete() && !type.isJdk()) {
        instantiate(type.name(), reason);
      }
      reach(method, reason);
      if (method.isVirtual()) {
        callVirtually(type.name(), method.signature(), reason);
      }
    }
  }

  /** The classes in a type or descriptor must be loadable. */
  public void mention(Type type, Reason reason) {
    switch (type.getSort()) {
      case Type.OBJECT -> mention(type.getInternalName(), reason);
      case Type.ARRAY -> mention(type.getElementType(), reason);
      case Type.METHOD -> {
        mention(type.getReturnType(), reason);
        Arrays.stream(type.getArgumentTypes()).forEach(argument -> mention(argument, reason));
      }
      default -> {}
    }
  }

  /**
   * Loading a class needs its supertypes; access checks and its simple name need its outer ones.
   */
  public void mention(String name, Reason reason) {
    JavaClass type = reach.mentioned.putIfAbsent(name, reason) == null ? program.find(name) : null;
    if (type != null && !type.isJdk()) {
      program.supertypes(name).forEach(supertype -> mention(supertype, reason));
      type.outerName().ifPresent(outer -> mention(outer, reason));
      Optional.ofNullable(type.header().nestHostClass).ifPresent(host -> mention(host, reason));
    }
  }
}
