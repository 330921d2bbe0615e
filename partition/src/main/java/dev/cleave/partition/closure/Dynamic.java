package dev.cleave.partition.closure;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.boundary.codec.Members;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.reach.GeneratedHandles;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Use;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Constants and {@code invokedynamic}, and the classes that the JDK generates for lambdas and
 * proxies.
 */
final class Dynamic {
  private static final int SERIALIZABLE = 1;

  /** The routine's first parameters are what it captures. */
  private record Lambda(TypeNode type, Routine routine) {}

  private final Analysis analysis;
  private final Map<InvokeDynamicInsnNode, Lambda> lambdas = new HashMap<>();
  private final Set<TypeNode> proxied = new HashSet<>();

  Dynamic(Analysis analysis) {
    this.analysis = analysis;
  }

  Value constant(Object constant, Point at) {
    Types types = analysis.types;
    return switch (constant) {
      case Integer number -> Value.of(number);
      case String text -> {
        if (at.link(text)) {
          analysis.features.forEach(feature -> feature.onText(text, at));
        }
        yield types.text(text);
      }
      case Type type when type.getSort() == Type.METHOD -> {
        analysis.classes.mention(type, at);
        yield types.any(Type.getType(MethodType.class));
      }
      case Type type -> {
        TypeNode named = types.of(type);
        analysis.classes.need(named, Need.NAME, at);
        if (at.link(type)) {
          analysis.features.forEach(feature -> feature.onLiteral(named, at));
        }
        yield types.literal(named.name);
      }
      case Handle handle -> {
        use(handle, at);
        yield types.any(Type.getType(MethodHandle.class));
      }
      case ConstantDynamic dynamic -> {
        Object[] arguments = new Object[dynamic.getBootstrapMethodArgumentCount()];
        Arrays.setAll(arguments, dynamic::getBootstrapMethodArgument);
        bootstrap(dynamic.getBootstrapMethod(), arguments, at);
        GeneratedHandles.of(dynamic).ifPresent(member -> useMember(member, at));
        analysis.classes.mention(Type.getType(dynamic.getDescriptor()), at);
        yield types.any(Type.getType(dynamic.getDescriptor()));
      }
      default -> constant instanceof Float ? Value.WORD : Value.WIDE;
    };
  }

  private void useMember(Handle member, Point at) {
    TypeNode owner = analysis.types.named(member.getOwner());
    analysis.classes.need(
        owner, member.getTag() == Members.ALLOCATE ? Need.INSTANCES : Need.NAME, at);
    if (member.getTag() > Members.ALLOCATE) {
      use(member, at);
    }
  }

  private void use(Handle handle, Point at) {
    Use use = Use.of(handle);
    TypeNode owner = analysis.types.named(use.owner());
    analysis.classes.need(owner, use.hasReceiver() ? Need.MEMBERS : Need.INITIALIZED, at);
    JavaMethod method =
        use.isField() || owner.declaration == null
            ? null
            : analysis.program.resolve(use.owner(), use.signature());
    if (method != null) {
      analysis.invoke(method, at);
    }
    if (use.isField()) {
      analysis.pools.escape(analysis.types.any(Type.getType(use.descriptor().replace("()", ""))));
      analysis.fields.expose(use);
    }
  }

  private void bootstrap(Handle method, Object[] arguments, Point at) {
    use(method, at);
    for (Object argument : arguments) {
      constant(argument, at);
    }
  }

  Value call(InvokeDynamicInsnNode site, List<Value> operands, Point at) {
    Type type = Type.getMethodType(site.desc);
    analysis.classes.mention(type, at);
    if (site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
      Lambda lambda = lambdas.get(site);
      if (lambda == null) {
        lambda = lambda(site, at);
        lambdas.put(site, lambda);
      }
      for (int i = 0; i < operands.size(); i++) {
        lambda.routine().parameters[i].add(operands.get(i), analysis);
      }
      return Value.of(lambda.type().exact);
    }
    if (site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")) {
      recordMethod(site, at);
    } else {
      bootstrap(site.bsm, site.bsmArgs, at);
    }
    if (site.bsm.getOwner().equals("java/lang/invoke/StringConcatFactory")) {
      JavaMethod valueOf =
          requireNonNull(
              analysis.program.resolve(
                  "java/lang/String", "valueOf(Ljava/lang/Object;)Ljava/lang/String;"));
      operands.stream()
          .filter(operand -> operand.atoms.length > 0)
          .forEach(operand -> analysis.invoke(valueOf, at, List.of(operand)));
      return Concatenation.of(site, operands, analysis.types);
    }
    return analysis.types.any(type.getReturnType());
  }

  /** One bootstrap method serves all three of a record's methods, and goes by the name. */
  private void recordMethod(InvokeDynamicInsnNode site, Point at) {
    List<Value> operands =
        new ArrayList<>(
            Arrays.stream(Type.getArgumentTypes(site.bsm.getDesc()))
                .map(analysis.types::any)
                .toList());
    operands.set(1, analysis.types.text(site.name));
    analysis.invoke(
        requireNonNull(
            analysis.program.resolve(site.bsm.getOwner(), site.bsm.getName() + site.bsm.getDesc())),
        at,
        operands);
    for (Object argument : site.bsmArgs) {
      constant(argument, at);
    }
  }

  private Lambda lambda(InvokeDynamicInsnNode site, Point at) {
    use(site.bsm, at);
    Type erased = (Type) site.bsmArgs[0];
    Handle body = (Handle) site.bsmArgs[1];
    List<String> interfaces =
        new ArrayList<>(List.of(Type.getReturnType(site.desc).getInternalName()));
    Set<String> signatures = new HashSet<>();
    for (int i = 0; i < site.bsmArgs.length; i++) {
      if (site.bsmArgs[i] instanceof Type type) {
        analysis.classes.mention(type, at);
        if (type.getSort() == Type.OBJECT) {
          interfaces.add(type.getInternalName());
        } else if (i != 2) {
          signatures.add(site.name + type.getDescriptor());
        }
      } else if (i == 3 && ((Integer) site.bsmArgs[i] & SERIALIZABLE) != 0) {
        interfaces.add("java/io/Serializable");
      }
    }
    // Linking resolves the body, whether or not the lambda is ever called.
    analysis.classes.need(analysis.types.named(body.getOwner()), Need.MEMBERS, at);
    Optional.ofNullable(analysis.program.resolve(body.getOwner(), body.getName() + body.getDesc()))
        .ifPresent(method -> analysis.link(method, at));
    Routine routine =
        new Routine(
            at.method().orElseThrow(),
            Bridges.lambda(site, erased, body, at.site().orElseThrow()),
            analysis.types);
    TypeNode type =
        analysis.types.generated(
            interfaces, signature -> signatures.contains(signature) ? routine : null);
    analysis.classes.need(type, Need.INSTANCES, at);
    return new Lambda(type, routine);
  }

  void proxy(TypeNode type, Point at) {
    if (!type.isInterface() || !proxied.add(type)) {
      return;
    }
    Map<String, Routine> methods = new HashMap<>();
    for (TypeNode supertype : type.supertypes) {
      for (JavaMethod method :
          supertype.isInterface()
              ? requireNonNull(supertype.declaration).methods()
              : List.<JavaMethod>of()) {
        if (method.isVirtual()) {
          analysis.link(method, at);
          Routine routine =
              new Routine(
                  method,
                  new MethodNode(ACC_STATIC, method.name(), method.descriptor(), null, null),
                  analysis.types);
          routine.reached = true;
          routine.result.add(analysis.types.any(Type.getReturnType(method.descriptor())), analysis);
          methods.put(method.signature(), routine);
          if (method.hasBody()) {
            analysis.invokeExactly(method, at);
          }
        }
      }
    }
    analysis.classes.need(
        analysis.types.generated(List.of(type.name, "java/io/Serializable"), methods::get),
        Need.INSTANCES,
        at);
  }
}
