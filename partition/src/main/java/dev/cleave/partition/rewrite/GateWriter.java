package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.boundary.remote.Gate;
import dev.cleave.boundary.remote.Shape;
import dev.cleave.partition.plan.RemotePlan;
import dev.cleave.partition.plan.RemotePlan.Data;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** Generates the {@link Gate}, whose constants are the keys and the remote entries. */
final class GateWriter {
  private static final Type SHAPE = Type.getType(Shape.class);

  private final Generated gate = new Generated("RemoteGate", Gate.class);
  private final Access access;

  private GateWriter(Program program) {
    access = new Access(program);
  }

  static JavaClass write(Program program, RemotePlan plan) {
    GateWriter writer = new GateWriter(program);
    writer.gate.plainConstructor(Type.getType(Gate.class));
    writer.texts("clients", plan.clients());
    writer.texts("provisioners", plan.provisioners());
    writer.texts(
        "names",
        plan.entries().stream()
            .map(entry -> entry.method().owner() + "#" + entry.method().name())
            .toList());
    writer.choice("shapes", plan.entries(), (code, entry) -> pushShapes(code, entry.types()));
    writer.choice("invoke", plan.entries(), (code, entry) -> writer.call(code, entry.method()));
    writer.choice(
        "make", plan.classes(), (code, type) -> writer.call(code, RemotePlan.maker(type)));
    writer.choice("split", plan.classes(), writer::pushComponents);
    return writer.gate.finish();
  }

  private Code method(String name) {
    return gate.method(ACC_PUBLIC, Code.methodOf(Gate.class, name));
  }

  private void texts(String name, List<String> values) {
    Code code = method(name);
    pushArray(code, Type.getType(String.class), values, code::push);
    code.finish();
  }

  /** A method whose first parameter picks one of the cases. */
  private <T> void choice(String name, List<T> cases, BiConsumer<Code, T> result) {
    Code code = method(name);
    for (int i = 0; i < cases.size(); i++) {
      Label next = new Label();
      code.loadArg(0);
      code.push(i);
      code.ifICmp(Code.NE, next);
      result.accept(code, cases.get(i));
      code.returnValue();
      code.mark(next);
    }
    code.push((String) null);
    code.finish();
  }

  /** The second parameter holds the arguments. */
  private void call(Code code, JavaMethod method) {
    Type[] parameters = Type.getArgumentTypes(method.descriptor());
    access.call(
        code,
        method.owner(),
        method,
        i -> {
          code.loadArg(1);
          code.push(i);
          code.arrayLoad(Generated.OBJECT);
          code.unbox(Code.erase(parameters[i]));
        });
    if (!method.isConstructor()) {
      code.valueOf(Type.getReturnType(method.descriptor()));
    }
  }

  private void pushComponents(Code code, JavaClass type) {
    pushArray(
        code,
        Generated.OBJECT,
        RemotePlan.accessors(type),
        accessor -> {
          access.call(code, type, accessor, _ -> code.loadArg(1));
          code.valueOf(Type.getReturnType(accessor.descriptor()));
        });
  }

  private static void pushShapes(Code code, List<Data> types) {
    pushArray(code, SHAPE, types, type -> pushShape(code, type));
  }

  private static void pushShape(Code code, Data type) {
    String factory =
        switch (type) {
          case Data.Simple(String name) -> {
            code.push(name);
            yield "simple";
          }
          case Data.ListOf(Data element) -> {
            pushShape(code, element);
            yield "list";
          }
          case Data.EnumOf(int number) -> {
            code.push(number);
            yield "constant";
          }
          case Data.RecordOf(int number, List<String> names, List<Data> components) -> {
            code.push(number);
            code.push(String.join(",", names));
            pushShapes(code, components);
            yield "record";
          }
        };
    code.invokeStatic(SHAPE, Code.methodOf(Shape.class, factory));
  }

  private static <T> void pushArray(Code code, Type element, List<T> items, Consumer<T> push) {
    code.push(items.size());
    code.newArray(element);
    for (int i = 0; i < items.size(); i++) {
      code.dup();
      code.push(i);
      push.accept(items.get(i));
      code.arrayStore(element);
    }
  }
}
