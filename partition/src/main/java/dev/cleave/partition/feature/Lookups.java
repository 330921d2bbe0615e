package dev.cleave.partition.feature;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ANEWARRAY;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Invocation;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.closure.Value;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Reflection and method handles, where the class and the member's name are known. */
final class Lookups implements Feature {
  private static final String CLASS = "java/lang/Class";
  private static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup";

  private final Analysis analysis;

  /** Methods that the program's code names on a class that is not known. */
  private final Map<String, Point> onAnyClass = new LinkedHashMap<>();

  private final Set<String> absent;

  Lookups(Analysis analysis, World world) {
    absent = world.findings().optional();
    this.analysis = analysis;
  }

  @Override
  public void start() {
    analysis.onCall(
        CLASS,
        "forName",
        (call, result) ->
            load(call, call.descriptor().startsWith("(Ljava/lang/Module;") ? 1 : 0, result));
    analysis.onCall("java/lang/ClassLoader", "loadClass", (call, result) -> load(call, 1, result));
    analysis.onCall(LOOKUP, "findClass", (call, result) -> load(call, 1, result));
    analysis.afterCall(LOOKUP, "ensureInitialized", call -> need(call, 1, Need.INITIALIZED));
    analysis.afterCall(
        "jdk/internal/access/SharedSecrets",
        "ensureClassInitialized",
        call -> need(call, 0, Need.INITIALIZED));
    analysis.afterCall(
        "jdk/internal/misc/Unsafe",
        "ensureClassInitialized",
        call -> need(call, 1, Need.INITIALIZED));
    for (String unsafe : List.of("jdk/internal/misc/Unsafe", "sun/misc/Unsafe")) {
      analysis.afterCall(unsafe, "allocateInstance", call -> need(call, 1, Need.INSTANCES));
    }
    analysis.afterCall(
        CLASS,
        "newInstance",
        call -> classes(call, 0).forEach(type -> analysis.make(type.name, call.at())));
    analysis.afterCall(CLASS, "get(Declared)?Constructors?", call -> constructors(call, 0));
    analysis.afterCall(LOOKUP, "findConstructor", call -> constructors(call, 1));
    analysis.afterCall(CLASS, "get(Declared)?Method", call -> methods(call, 0));
    analysis.afterCall(LOOKUP, "find(Static|Virtual|Special)", call -> methods(call, 1));
    analysis.afterCall(CLASS, "get(Declared)?Fields?", call -> fields(call, 0));
    analysis.afterCall(LOOKUP, "find(Static)?(Getter|Setter|VarHandle)", call -> fields(call, 1));
    for (String kind : List.of("Integer", "Long", "Reference")) {
      analysis.afterCall(
          "java/util/concurrent/atomic/Atomic" + kind + "FieldUpdater",
          "newUpdater",
          call -> fields(call, 0));
    }
  }

  private List<TypeNode> classes(Invocation call, int operand) {
    return call.operand(operand).constants().stream()
        .map(analysis.types::named)
        .filter(type -> type.declaration != null)
        .toList();
  }

  private void need(Invocation call, int operand, Need level) {
    classes(call, operand).forEach(type -> analysis.classes.need(type, level, call.at()));
  }

  private Value load(Invocation call, int operand, Value unknown) {
    Value found = Value.NONE;
    for (String name : call.operand(operand).constants()) {
      TypeNode type =
          name.isEmpty() || name.startsWith("[")
              ? null
              : analysis.types.named(name.replace('.', '/'));
      if (type != null && type.declaration != null) {
        analysis.classes.need(type, Need.INITIALIZED, call.at());
        found = analysis.types.join(found, analysis.types.literal(type.name));
      } else if (!name.startsWith("[") && !call.isFromInput()) {
        absent.add(name);
      } else if (name.startsWith("[")) {
        return unknown;
      }
    }
    return call.operand(operand).isKnown()
        ? found.withNull(call.descriptor().startsWith("(Ljava/lang/Module;"))
        : unknown;
  }

  private void constructors(Invocation call, int operand) {
    for (TypeNode type : classes(call, operand)) {
      if (isNew(call, type.name)) {
        boolean plain = hasNoParameters(call);
        analysis.methods(type.name, "<init>"::equals).stream()
            .filter(method -> !plain || method.descriptor().equals("()V"))
            .forEach(method -> analysis.invoke(method, cause(call)));
      }
    }
  }

  private static boolean hasNoParameters(Invocation call) {
    AbstractInsnNode last = call.at().site().orElseThrow().instruction().getPrevious();
    return call.descriptor().startsWith("([")
        && last.getOpcode() == ANEWARRAY
        && last.getPrevious().getOpcode() == Opcodes.ICONST_0;
  }

  private void methods(Invocation call, int operand) {
    for (String name : call.operand(operand + 1).constants()) {
      for (TypeNode type : classes(call, operand)) {
        if (isNew(call, type.name + "#" + name)) {
          invokeNamed(type, name, cause(call));
        }
      }
      if (!call.operand(operand).isKnown() && call.isFromInput() && !onAnyClass.containsKey(name)) {
        Point at = cause(call);
        onAnyClass.put(name, at);
        analysis
            .classes
            .instancesOf(analysis.types.object)
            .forEach(type -> invokeNamed(type, name, at));
      }
    }
  }

  @Override
  public void onNeed(TypeNode type, JavaClass declaration, Need level, Point at) {
    if (level == Need.INSTANCES) {
      new LinkedHashMap<>(onAnyClass).forEach((name, cause) -> invokeNamed(type, name, cause));
    }
  }

  private void invokeNamed(TypeNode type, String name, Point at) {
    for (JavaClass ancestor : analysis.program.ancestors(type.name)) {
      analysis
          .methods(ancestor.name(), name::equals)
          .forEach(method -> analysis.invoke(method, at));
    }
  }

  private void fields(Invocation call, int operand) {
    for (TypeNode type : classes(call, operand)) {
      Value names =
          call.operands().size() > operand + 1
              ? call.operands()
                  .get(
                      call.callee().name().equals("newUpdater")
                          ? call.operands().size() - 1
                          : operand + 1)
              : null;
      JavaClass declaration = requireNonNull(type.declaration);
      analysis.classes.need(type, Need.INITIALIZED, call.at());
      analysis.fields.open(
          declaration,
          name -> names == null || !names.isKnown() || names.constants().contains(name));
      // Reflecting one field loads the types of all.
      declaration
          .header()
          .fields
          .forEach(field -> analysis.classes.mention(Type.getType(field.desc), call.at()));
    }
  }

  private static boolean isNew(Invocation call, String member) {
    return call.at().link(List.of(member));
  }

  private Point cause(Invocation call) {
    return analysis.beside(call.at(), "by reflection");
  }
}
