package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;

import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.types.References;
import dev.cleave.host.Connection;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.Planner;
import dev.cleave.partition.plan.ProxyShape;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Gives a {@link ProxyShape} its code. */
final class ProxyWriter {
  private static final Type CONNECTION = Type.getType(Connection.class);

  private final Plan plan;
  private final ProxyShape shape;
  private final Map<String, Integer> numbers;
  private final ClassNode node;
  private final Type self;
  private final Type parent;

  ProxyWriter(Plan plan, ProxyShape shape, Map<String, Integer> numbers) {
    this.plan = plan;
    this.shape = shape;
    this.numbers = numbers;
    node = shape.skeleton().copy();
    self = Type.getObjectType(node.name);
    parent = Type.getObjectType(node.superName);
  }

  static String key(JavaClass holder, JavaMethod target) {
    return holder.name() + "." + target.signature();
  }

  JavaClass write() {
    for (MethodNode method : List.copyOf(node.methods)) {
      JavaMethod target = shape.targets().get(method.name + method.desc);
      if (target == null) {
        continue;
      }
      Integer number = numbers.get(key(shape.original(), target));
      Code code = new Code(method, method.access, new Method(method.name, method.desc));
      if (number != null) {
        forward(code, target, number);
      } else if (target.is(ACC_PRIVATE | ACC_SYNTHETIC)
          || target.signature().equals("finalize()V")) {
        node.methods.remove(method);
      } else {
        refuse(code, target);
      }
    }
    if (shape.original().isEnum()) {
      EnumProxy.complete(node);
    } else {
      EmptyConstructor.add(node, plan.forms().program());
      if (!plan.classification().isTrusted(node.superName)) {
        node.visitField(
            ACC_PROTECTED | ACC_TRANSIENT | ACC_SYNTHETIC,
            References.HANDLE_FIELD,
            "J",
            null,
            null);
      }
    }
    ClassWriter writer = Generated.newWriter();
    node.accept(writer);
    return new JavaClass(shape.original().origin(), writer.toByteArray());
  }

  private void forward(Code code, JavaMethod target, int number) {
    if (target.isConstructor()) {
      EmptyConstructor.callSuper(code, parent, plan.forms().program());
    } else {
      whileUnbound(code, target);
    }
    int call = code.newLocal(Code.CALL);
    Runnable loadCall = () -> code.loadLocal(call);
    code.getStatic(Glue.LINK, Glue.LINK_FIELD, CONNECTION);
    code.push(number);
    code.invoke(Connection.class, "begin");
    code.storeLocal(call);
    if (target.signature().equals(EntryPoint.EQUALS)) {
      unequalUnlessItCrosses(code, loadCall);
    }
    boolean receiver = !target.is(ACC_STATIC) && !target.isConstructor();
    if (receiver && shape.original().isEnum()) {
      code.write(self, loadCall, code::loadThis);
    } else if (receiver) {
      code.write(Type.LONG_TYPE, loadCall, () -> loadHandle(code));
    }
    Type[] parameters = code.getArgumentTypes();
    IntStream.range(0, parameters.length)
        .forEach(i -> code.write(parameters[i], loadCall, () -> code.loadArg(i)));
    loadCall.run();
    code.invoke(Call.class, "invoke");
    if (receiver) {
      // Or the collector could release the handle while the call is on its way.
      code.loadThis();
      code.invokeStatic(
          Type.getType(Reference.class), Code.methodOf(Reference.class, "reachabilityFence"));
    }
    readResult(code, target, loadCall);
    loadCall.run();
    code.invoke(Call.class, "end");
    code.finish();
  }

  private void readResult(Code code, JavaMethod target, Runnable loadCall) {
    Type result = code.getReturnType();
    if (target.isConstructor()) {
      code.loadThis();
      loadCall.run();
      code.loadThis();
      code.invoke(Call.class, "readCreated");
      code.putField(self, References.HANDLE_FIELD, Type.LONG_TYPE);
    } else if (!result.equals(Type.VOID_TYPE)) {
      loadCall.run();
      code.read(result);
      if (TypeUse.isReference(result)) {
        code.checkCast(result);
      }
    }
  }

  private void loadHandle(Code code) {
    code.loadThis();
    code.getField(self, References.HANDLE_FIELD, Type.LONG_TYPE);
  }

  /** The constructor of a JDK superclass may call a method before there is an object inside. */
  private void whileUnbound(Code code, JavaMethod target) {
    Program program = plan.forms().program();
    JavaClass root =
        program.lineage(shape.original()).stream()
            .filter(JavaClass::isJdk)
            .findFirst()
            .orElseThrow();
    if (!target.isVirtual()
        || shape.original().isEnum()
        || root.instanceFields().isEmpty()
        || program.resolve(root.name(), target.signature()) == null) {
      return;
    }
    Label bound = new Label();
    loadHandle(code);
    code.push(0L);
    code.ifCmp(Type.LONG_TYPE, GeneratorAdapter.NE, bound);
    code.loadThis();
    code.loadArgs();
    code.visitMethodInsn(INVOKESPECIAL, node.superName, target.name(), target.descriptor(), false);
    code.returnValue();
    code.mark(bound);
  }

  private static void unequalUnlessItCrosses(Code code, Runnable loadCall) {
    Label crosses = new Label();
    loadCall.run();
    code.loadArg(0);
    code.invoke(Call.class, "canWrite");
    code.ifZCmp(GeneratorAdapter.NE, crosses);
    loadCall.run();
    code.invoke(Call.class, "end");
    code.push(false);
    code.returnValue();
    code.mark(crosses);
  }

  private void refuse(Code code, JavaMethod target) {
    if (Planner.isGeneratedToString(target)) {
      code.push(
          shape
                  .original()
                  .nesting()
                  .map(inner -> inner.innerName)
                  .orElse(node.name.replaceFirst(".*/", ""))
              + "[trusted]");
      code.finish();
      return;
    }
    whileUnbound(code, target);
    String name = target.nameIn(shape.original());
    String why = plan.withheld().get(name);
    code.push(
        name
            + " is not an entry: "
            + (why != null
                ? why + "."
                : "the build saw no call to it. Mark it @Entry, or add entry = [\""
                    + shape.original()
                    + "#"
                    + target.name()
                    + "\"] to cleave.toml."));
    code.invokeStatic(CONNECTION, Code.methodOf(Connection.class, "notAnEntry"));
    code.throwException();
    code.endMethod();
  }
}
