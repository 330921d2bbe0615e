package dev.cleave.partition.rewrite;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.types.References;
import dev.cleave.partition.plan.EntryPoint;
import java.lang.ref.Reference;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes the body of a proxy's method, which makes a call across the wall. */
final class Forwarder {
  private Forwarder() {}

  static void write(Code code, EntryPoint entry, Wire wire) {
    Type self = Type.getObjectType(entry.proxy());
    int call = code.newLocal(Code.CALL);
    Runnable loadCall = () -> code.loadLocal(call);
    Runnable guard = wire.guards.beforeCallOut(code, entry, loadCall);
    if (entry.owner() == Side.HOST && entry.hasReceiver() && entry.receiverValue().isEmpty()) {
      // An enclave may have several hosts.
      code.loadThis();
      code.getField(self, References.CONNECTION_FIELD, Generated.OBJECT);
      code.push(wire.number(entry));
      code.invokeStatic(Link.TYPE, Link.BEGIN_ON);
    } else {
      code.push(wire.number(entry));
      code.invokeStatic(Link.TYPE, Link.BEGIN);
    }
    code.storeLocal(call);
    guard.run();
    if (entry.signature().equals(EntryPoint.EQUALS)) {
      unequalUnlessItCrosses(
          code,
          loadCall,
          wire.profile(entry.owner(), entry.parameters().getFirst().expected().orElseThrow()));
    }
    if (entry.receiverValue().isPresent()) {
      code.writeValue(
          "write",
          wire.profile(entry.owner(), entry.receiverValue().get()),
          loadCall,
          code::loadThis);
    } else if (entry.hasReceiver()) {
      loadCall.run();
      code.loadHandle(self);
      code.loadThis();
      code.getField(self, References.CONNECTION_FIELD, Generated.OBJECT);
      code.invoke(Call.class, "writeReceiver");
    }
    Type[] types = code.getArgumentTypes();
    for (int i = 0; i < types.length; i++) {
      int index = i;
      EntryPoint.Parameter parameter = entry.parameters().get(i);
      if (parameter.expected().isPresent()) {
        code.writeValue(
            parameter.inOut() ? "writeInOut" : "write",
            wire.profile(entry.owner(), parameter.expected().get()),
            loadCall,
            () -> code.loadArg(index));
      } else {
        code.writePrimitive(types[i], loadCall, () -> code.loadArg(index));
      }
    }
    Runnable noteRecipe = Recipes.note(code, wire, entry, loadCall);
    if (wire.announces(entry)) {
      loadCall.run();
      code.loadThis();
      code.invoke(Call.class, "awaitBirth");
    }
    loadCall.run();
    code.push(
        Code.scalarBytes(entry.target().isConstructor() ? Type.LONG_TYPE : code.getReturnType()));
    code.invokeVirtual(Code.CALL, Method.getMethod("void invoke(int)"));
    if (entry.hasReceiver()) {
      // Or the collector could release the handle while the call is on its way.
      code.loadThis();
      code.invokeStatic(
          Type.getType(Reference.class), Code.methodOf(Reference.class, "reachabilityFence"));
    }
    readResult(code, entry, wire, loadCall);
    loadCall.run();
    code.invoke(Call.class, "end");
    noteRecipe.run();
    code.finish();
  }

  private static void readResult(Code code, EntryPoint entry, Wire wire, Runnable loadCall) {
    Type result = code.getReturnType();
    if (entry.target().isConstructor()) {
      code.loadThis();
      loadCall.run();
      code.loadThis();
      code.invoke(Call.class, "readCreated");
      code.putField(Type.getObjectType(entry.proxy()), References.HANDLE_FIELD, Type.LONG_TYPE);
      code.loadThis();
      loadCall.run();
      code.invoke(Call.class, "connection");
      code.putField(
          Type.getObjectType(entry.proxy()), References.CONNECTION_FIELD, Generated.OBJECT);
    } else if (entry.result().isPresent()) {
      loadCall.run();
      code.readValue("read", wire.profile(entry.owner().other(), entry.result().get()));
      code.checkCast(result);
    } else if (!result.equals(Type.VOID_TYPE)) {
      loadCall.run();
      code.invoke(Call.class, "in");
      code.readPrimitive(result);
    }
  }

  private static void unequalUnlessItCrosses(Code code, Runnable loadCall, int profile) {
    Label crosses = new Label();
    loadCall.run();
    code.loadArg(0);
    code.push(profile);
    code.invoke(Call.class, "canWrite");
    code.ifZCmp(GeneratorAdapter.NE, crosses);
    loadCall.run();
    code.invoke(Call.class, "end");
    code.push(false);
    code.returnValue();
    code.mark(crosses);
  }

  /** The body of a method that the other side does not offer. */
  static void refuse(Code code, String name, String why) {
    code.push(name + " is not an entry: " + why + ".");
    code.invokeStatic(Code.CALL, Code.methodOf(Call.class, "notAnEntry"));
    code.throwException();
    code.endMethod();
  }
}
