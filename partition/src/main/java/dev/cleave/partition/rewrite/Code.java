package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;
import static org.objectweb.asm.Opcodes.ASM9;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.types.References;
import dev.cleave.partition.crossing.TypeUse;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** A method under construction, with the idioms that generated code shares. */
final class Code extends GeneratorAdapter {
  static final Type CALL = Type.getType(Call.class);
  static final int HANDLE_ACCESS = ACC_PROTECTED | ACC_TRANSIENT | ACC_SYNTHETIC;
  static final Map<String, Type> PROXY_FIELDS =
      new TreeMap<>(
          Map.of(
              References.HANDLE_FIELD,
              Type.LONG_TYPE,
              References.CONNECTION_FIELD,
              Generated.OBJECT));

  Code(MethodVisitor target, int access, Method method) {
    super(ASM9, target, access, method.getName(), method.getDescriptor());
  }

  /**
   * The runtime's only public method of a name. A renamed one fails here, not in a user's program.
   */
  static Method methodOf(Class<?> owner, String name) {
    List<java.lang.reflect.Method> found =
        Arrays.stream(owner.getMethods()).filter(method -> method.getName().equals(name)).toList();
    if (found.size() != 1) {
      throw new IllegalStateException(owner + " has " + found.size() + " methods named " + name);
    }
    return Method.getMethod(found.getFirst());
  }

  void invoke(Class<?> owner, String name) {
    invokeVirtual(Type.getType(owner), methodOf(owner, name));
  }

  /** Stack: message, value. */
  void writePrimitive(Type type) {
    invoke(Message.class, "write" + capitalized(type));
  }

  /** Stack: message. */
  void readPrimitive(Type type) {
    invoke(Message.class, "read" + capitalized(type));
  }

  /** Writes what {@code value} pushes to the call that {@code call} pushes. */
  void writePrimitive(Type type, Runnable call, Runnable value) {
    call.run();
    invoke(Call.class, "out");
    value.run();
    writePrimitive(type);
  }

  void writeValue(String how, int profile, Runnable call, Runnable value) {
    call.run();
    value.run();
    push(profile);
    invoke(Call.class, how);
  }

  /** Stack: call. The value is left as an {@code Object}. */
  void readValue(String how, int profile) {
    push(profile);
    invoke(Call.class, how);
  }

  void loadHandle(Type proxy) {
    loadThis();
    getField(proxy, References.HANDLE_FIELD, Type.LONG_TYPE);
  }

  static int scalarBytes(Type type) {
    return switch (type.getSort()) {
      case Type.BOOLEAN, Type.BYTE -> 1;
      case Type.CHAR, Type.SHORT -> 2;
      case Type.INT, Type.FLOAT -> 4;
      case Type.LONG, Type.DOUBLE -> 8;
      default -> 0;
    };
  }

  void finish() {
    returnValue();
    endMethod();
  }

  static Type erase(Type type) {
    return TypeUse.isReference(type) ? Generated.OBJECT : type;
  }

  static String capitalized(Type type) {
    return Character.toUpperCase(type.getClassName().charAt(0)) + type.getClassName().substring(1);
  }
}
