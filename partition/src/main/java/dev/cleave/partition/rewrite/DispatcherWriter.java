package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Dispatcher;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/** Generates the {@link Dispatcher} for the entries of one trusted class. */
final class DispatcherWriter {
  private DispatcherWriter() {}

  /** The entries have consecutive numbers, starting at {@code first}. */
  static JavaClass write(Program program, String simpleName, List<EntryPoint> entries, int first) {
    Generated dispatcher = new Generated(simpleName, Dispatcher.class);
    Code constructor = dispatcher.method(ACC_PUBLIC, Method.getMethod("void <init>()"));
    constructor.loadThis();
    constructor.invokeConstructor(Generated.OBJECT, Method.getMethod("void <init>()"));
    constructor.finish();

    Code dispatch = dispatcher.method(ACC_PUBLIC, Code.methodOf(Dispatcher.class, "dispatch"));
    Label[] cases = Stream.generate(Label::new).limit(entries.size()).toArray(Label[]::new);
    Label none = new Label();
    dispatch.loadArg(0);
    dispatch.visitTableSwitchInsn(first, first + entries.size() - 1, none, cases);
    for (int i = 0; i < entries.size(); i++) {
      Method method = new Method("entry" + (first + i), Type.VOID_TYPE, new Type[] {Code.CALL});
      writeEntry(dispatcher.method(ACC_PRIVATE | ACC_STATIC, method), program, entries.get(i));
      dispatch.mark(cases[i]);
      dispatch.loadArg(1);
      dispatch.invokeStatic(dispatcher.type, method);
      dispatch.returnValue();
    }
    dispatch.mark(none);
    dispatch.finish();
    return dispatcher.finish();
  }

  private static void writeEntry(Code code, Program program, EntryPoint entry) {
    Access access = new Access(program);
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(entry.target().descriptor())));
    if (entry.hasReceiver()) {
      types.addFirst(Type.getObjectType(entry.holder().name()));
    }
    int[] locals = new int[types.size()];
    for (int i = 0; i < locals.length; i++) {
      code.loadArg(0);
      if (i == 0 && entry.hasReceiver() && !entry.holder().isEnum()) {
        code.invoke(Call.class, "readReceiver");
      } else {
        code.read(types.get(i));
      }
      // Checked before the call is accepted, so that a wrong class is a refusal.
      access.requireType(code, types.get(i));
      locals[i] = code.newLocal(Code.erase(types.get(i)));
      code.storeLocal(locals[i]);
    }
    code.loadArg(0);
    code.invoke(Call.class, "accept");

    Runnable invoke =
        () -> access.call(code, entry.holder(), entry.target(), i -> code.loadLocal(locals[i]));
    Type result = Type.getReturnType(entry.target().descriptor());
    if (entry.target().isConstructor()) {
      code.loadArg(0);
      invoke.run();
      code.invoke(Call.class, "writeCreated");
    } else if (result.equals(Type.VOID_TYPE)) {
      invoke.run();
    } else {
      code.write(result, () -> code.loadArg(0), invoke);
    }
    code.finish();
  }
}
