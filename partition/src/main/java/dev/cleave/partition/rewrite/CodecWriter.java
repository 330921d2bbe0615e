package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Composite;
import dev.cleave.boundary.codec.Decoder;
import dev.cleave.boundary.codec.Encoder;
import dev.cleave.boundary.codec.Flat;
import dev.cleave.boundary.codec.WireType;
import dev.cleave.partition.crossing.Slot;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Generates the codec of a record, a data class or a JDK value. */
final class CodecWriter {
  private static final Type STRING = Type.getType(String.class);

  private final Class<?> base;

  private final Access access;
  private final String className;
  private final List<Slot> slots;
  private final List<Slot> parts;
  private final Generated codec;

  CodecWriter(
      Program program, String simpleName, String className, List<Slot> slots, boolean constructed) {
    this.access = new Access(program);
    this.className = className;
    this.slots = slots;
    parts = slots.stream().filter(slot -> TypeUse.isReference(slot.type())).toList();
    base =
        constructed
                && program.get(className).isRecord()
                && parts.stream().allMatch(part -> part.type().equals(STRING))
            ? Flat.class
            : Composite.class;
    codec = new Generated(simpleName, base);

    Code constructor = codec.method(ACC_PRIVATE, Method.getMethod("void <init>()"));
    constructor.loadThis();
    constructor.push(slots.stream().mapToInt(slot -> Code.scalarBytes(slot.type())).sum());
    constructor.push(parts.size());
    constructor.invokeConstructor(Type.getType(base), Method.getMethod("void <init>(int, int)"));
    constructor.finish();

    Code factory =
        codec.method(
            ACC_PUBLIC | ACC_STATIC,
            new Method("of", Type.getType(Codec.class), new Type[] {Type.getType(WireType.class)}));
    factory.newInstance(codec.type);
    factory.dup();
    factory.invokeConstructor(codec.type, Method.getMethod("void <init>()"));
    factory.finish();
  }

  void addSplit() {
    if (base == Flat.class) {
      addFlatWrite();
      return;
    }
    Code code = override("split");
    code.push(parts.size());
    code.newArray(Generated.OBJECT);
    for (Slot slot : slots) {
      if (parts.contains(slot)) {
        code.dup();
        code.push(parts.indexOf(slot));
        access.get(code, slot, () -> code.loadArg(0));
        code.arrayStore(Generated.OBJECT);
      } else {
        code.loadArg(1);
        access.get(code, slot, () -> code.loadArg(0));
        code.writePrimitive(slot.type());
      }
    }
    code.finish();
  }

  private void addFlatWrite() {
    Code code = override("write");
    for (Slot slot : slots) {
      if (!parts.contains(slot)) {
        pushPlace(code, slot, 1);
        access.get(code, slot, () -> code.loadArg(0));
        code.invokeStatic(
            codec.type,
            new Method(
                "put" + Code.capitalized(slot.type()),
                Type.VOID_TYPE,
                new Type[] {Type.getType(byte[].class), Type.INT_TYPE, slot.type()}));
      }
    }
    for (Slot slot : parts) {
      code.loadArg(3);
      access.get(code, slot, () -> code.loadArg(0));
      code.checkCast(STRING);
      code.loadArgs(4, 2);
      code.invoke(Encoder.class, "writeText");
    }
    code.finish();
  }

  private void loadFlat(Code code, Slot slot) {
    if (parts.contains(slot)) {
      code.loadArgs(2, 3);
      code.invoke(Decoder.class, "readText");
    } else {
      pushPlace(code, slot, 0);
      code.invokeStatic(
          codec.type,
          new Method(
              "get" + Code.capitalized(slot.type()),
              slot.type(),
              new Type[] {Type.getType(byte[].class), Type.INT_TYPE}));
    }
  }

  /** Pushes the array and a scalar's offset in it. */
  private void pushPlace(Code code, Slot slot, int arrayArgument) {
    code.loadArgs(arrayArgument, 2);
    code.push(
        slots.subList(0, slots.indexOf(slot)).stream()
            .mapToInt(before -> Code.scalarBytes(before.type()))
            .sum());
    code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
  }

  /** Only for a record, whose fields never change. */
  void addContentHash() {
    Code code = override("contentHash");
    code.push(0);
    for (Slot slot : slots) {
      boolean text = slot.type().equals(Type.getType(String.class));
      if (text || !TypeUse.isReference(slot.type())) {
        code.push(31);
        code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
        access.get(code, slot, () -> code.loadArg(0));
        if (text) {
          code.invokeStatic(Type.getType(Codec.class), Code.methodOf(Codec.class, "hashOf"));
        } else if (slot.type().getSort() > Type.INT) {
          code.cast(slot.type(), Type.INT_TYPE);
        }
        code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
      }
    }
    code.finish();
  }

  void addConstruct(JavaMethod factory) {
    Code code = override(base == Flat.class ? "read" : "join");
    Type[] parameters = Type.getArgumentTypes(factory.descriptor());
    access.call(
        code,
        factory.owner(),
        factory,
        i -> {
          load(code, slots.get(i));
          if (!TypeUse.isReference(parameters[i])) {
            code.cast(slots.get(i).type(), parameters[i]);
          }
        });
    code.finish();
  }

  void addAllocate() {
    Code code = override("allocate");
    access.allocate(code, className);
    code.finish();
  }

  void addFill() {
    Code code = override("join");
    slots.forEach(slot -> access.put(code, slot, () -> code.loadArg(0), () -> load(code, slot)));
    code.loadArg(0);
    code.finish();
  }

  JavaClass finish() {
    return codec.finish();
  }

  private void load(Code code, Slot slot) {
    if (base == Flat.class) {
      loadFlat(code, slot);
    } else if (parts.contains(slot)) {
      code.loadArg(2);
      code.push(parts.indexOf(slot));
      code.arrayLoad(Generated.OBJECT);
    } else {
      code.loadArg(1);
      code.readPrimitive(slot.type());
    }
  }

  private Code override(String name) {
    return codec.method(ACC_PUBLIC, Code.methodOf(base, name));
  }
}
