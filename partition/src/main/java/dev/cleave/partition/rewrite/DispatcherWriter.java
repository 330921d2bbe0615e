package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Dispatcher;
import dev.cleave.boundary.handle.Exports;
import dev.cleave.partition.crossing.Expected;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/** Generates the {@link Dispatcher} for the entries of one trusted class. */
final class DispatcherWriter {
  private DispatcherWriter() {}

  /** The entries have consecutive numbers. */
  static JavaClass write(Program program, String simpleName, List<EntryPoint> entries, Wire wire) {
    int first = wire.number(entries.getFirst());
    Generated dispatcher = new Generated(simpleName, Dispatcher.class);
    dispatcher.plainConstructor(Generated.OBJECT);

    Code dispatch = dispatcher.method(ACC_PUBLIC, Code.methodOf(Dispatcher.class, "dispatch"));
    Label[] cases = Stream.generate(Label::new).limit(entries.size()).toArray(Label[]::new);
    Label none = new Label();
    dispatch.loadArg(0);
    dispatch.visitTableSwitchInsn(first, first + entries.size() - 1, none, cases);
    for (int i = 0; i < entries.size(); i++) {
      Method method = new Method("entry" + (first + i), Type.VOID_TYPE, new Type[] {Code.CALL});
      writeEntry(
          dispatcher.method(ACC_PRIVATE | ACC_STATIC, method), program, entries.get(i), wire);
      dispatch.mark(cases[i]);
      dispatch.loadArg(1);
      dispatch.invokeStatic(dispatcher.type, method);
      dispatch.returnValue();
    }
    dispatch.mark(none);
    dispatch.finish();
    return dispatcher.finish();
  }

  private static void writeEntry(Code code, Program program, EntryPoint entry, Wire wire) {
    Access access = new Access(program);
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(entry.target().descriptor())));
    // The static method that serves an I/O stream has the receiver as its first parameter.
    if (entry.hasReceiver() && !entry.target().is(ACC_STATIC)) {
      types.addFirst(Type.getObjectType(entry.holder().name()));
    }
    int[] locals = new int[types.size()];
    for (int i = 0; i < locals.length; i++) {
      code.loadArg(0);
      read(code, entry, wire, entry.hasReceiver() ? i - 1 : i, types.get(i));
      // Checked before the call is accepted, so that a wrong class is a refusal.
      access.requireType(code, types.get(i));
      locals[i] = code.newLocal(Code.erase(types.get(i)));
      code.storeLocal(locals[i]);
    }
    Runnable call = () -> code.loadArg(0);
    call.run();
    code.invoke(Call.class, "accept");
    if (wire.announces(entry)) {
      call.run();
      code.push(entry.holder().toString());
      code.invoke(Call.class, "expectBirth");
    }

    Runnable checkResult =
        wire.guards.beforeEntry(code, entry, call, () -> code.loadLocal(locals[0]));
    access.call(code, entry.holder(), entry.target(), i -> code.loadLocal(locals[i]));
    Type type =
        entry.target().isConstructor()
            ? Generated.OBJECT
            : Code.erase(Type.getReturnType(entry.target().descriptor()));
    int result = type.equals(Type.VOID_TYPE) ? -1 : code.newLocal(type);
    if (result >= 0) {
      code.storeLocal(result);
      if (!entry.target().isConstructor()) {
        checkResult.run();
      }
    }
    if (!entry.inOut().isEmpty()) {
      call.run();
      code.invoke(Call.class, "writeChanges");
    }
    if (entry.target().isConstructor()) {
      call.run();
      code.loadLocal(result);
      code.invoke(Call.class, "writeCreated");
    } else if (entry.result().isPresent()) {
      code.writeValue(
          "write",
          wire.profile(entry.owner().other(), entry.result().get()),
          call,
          () -> code.loadLocal(result));
    } else if (result >= 0) {
      code.writePrimitive(type, call, () -> code.loadLocal(result));
    }
    code.finish();
  }

  /** Stack: call. Parameter -1 is the receiver. */
  private static void read(Code code, EntryPoint entry, Wire wire, int parameter, Type type) {
    Optional<Expected> expected =
        parameter < 0 ? entry.receiverValue() : entry.parameters().get(parameter).expected();
    if (expected.isPresent()) {
      code.readValue(
          parameter >= 0 && entry.parameters().get(parameter).inOut() ? "readInOut" : "read",
          wire.profile(entry.owner(), expected.get()));
    } else if (parameter < 0) {
      code.push(
          entry
              .facet()
              .map(facet -> wire.type(facet.proxyName()))
              .orElse(Exports.BY_CLASS)
              .intValue());
      code.invoke(Call.class, "readReceiver");
    } else {
      code.invoke(Call.class, "in");
      code.readPrimitive(type);
    }
  }
}
