package dev.cleave.partition.track;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SALOAD;

import dev.cleave.boundary.track.Taint;
import dev.cleave.partition.leak.Slice;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Instruments the accesses to fields and elements. */
final class HeapTracker {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final List<Type> ELEMENTS =
      List.of(Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE, OBJECT);

  private final Slice slice;
  private final Program program;
  private final Shadows code;

  /** Their tags wait in spares, from {@code firstSpare} on, until the object can have a label. */
  private final List<FieldInsnNode> early;

  private final int firstSpare;

  HeapTracker(
      Slice slice, Program program, Shadows code, List<FieldInsnNode> early, int firstSpare) {
    this.slice = slice;
    this.program = program;
    this.code = code;
    this.early = early;
    this.firstSpare = firstSpare;
  }

  /** In a constructor, the call that makes {@code this} an object. */
  static @Nullable AbstractInsnNode superCall(MethodNode method) {
    int open = 0;
    for (AbstractInsnNode at = method.name.equals("<init>") ? method.instructions.getFirst() : null;
        at != null;
        at = at.getNext()) {
      if (at.getOpcode() == NEW) {
        open++;
      } else if (at instanceof MethodInsnNode call && call.name.equals("<init>") && open-- == 0) {
        return at;
      }
    }
    return null;
  }

  static List<FieldInsnNode> storesBeforeSuper(MethodNode method) {
    List<FieldInsnNode> stores = new ArrayList<>();
    for (AbstractInsnNode at = superCall(method); at != null; at = at.getPrevious()) {
      if (at instanceof FieldInsnNode field && at.getOpcode() == PUTFIELD) {
        stores.add(field);
      }
    }
    return stores;
  }

  void storeEarlyFields() {
    for (int i = 0; i < early.size(); i++) {
      code.load(OBJECT, 0)
          .load(code.spare(firstSpare + i))
          .push(name(early.get(i)))
          .taint("setField");
    }
  }

  /** Labels the object that has just been pushed, which a mark says is secret. */
  void label(Shadows pushed) {
    pushed.push(1).push(Taint.WHOLE).taint("setIfOwn");
  }

  private @Nullable JavaClass owner(FieldInsnNode field) {
    JavaClass owner = program.fieldOwner(field.owner, field.name);
    return owner == null || slice.rules().isOpaque(owner) ? null : owner;
  }

  private String name(FieldInsnNode field) {
    return owner(field) + "." + field.name;
  }

  Runnable beforeField(FieldInsnNode field, int depth, Slice.@Nullable Duty duty) {
    boolean marked = isMarked(field);
    int opcode = field.getOpcode();
    if (opcode == GETSTATIC || opcode == GETFIELD) {
      int tag = code.ofStack(opcode == GETFIELD ? depth - 1 : depth);
      if (duty == null || marked || duty.presumed()) {
        code.set(tag, duty == null ? 0 : 1);
      } else if (opcode == GETFIELD) {
        code.op(DUP).push(name(field)).taint("field").or(tag).store(tag);
      } else {
        // The read may first run the initializer that sets it.
        return () -> code.op(ACONST_NULL).push(name(field)).taint("field").store(tag);
      }
    } else if (duty != null) {
      return beforeStore(field, depth, marked, owner(field) == null);
    }
    return () -> {};
  }

  private Runnable beforeStore(FieldInsnNode field, int depth, boolean marked, boolean ofJdk) {
    Type type = Type.getType(field.desc);
    int tag = code.ofStack(depth - type.getSize());
    if (marked) {
      if (slice.rules().holdsThings(type)) {
        label(code.op(DUP));
      }
    } else if (early.contains(field)) {
      code.copy(tag, code.spare(firstSpare + early.indexOf(field)));
    } else if (field.getOpcode() == PUTSTATIC) {
      return () -> code.op(ACONST_NULL).load(tag).push(name(field)).taint("setField");
    } else {
      Spilled operands = new Spilled(code, List.of(OBJECT, type), depth);
      operands.load(0).load(tag).or(operands.tag(0));
      if (ofJdk) {
        code.push(Taint.WHOLE).taint("set");
      } else {
        code.push(name(field)).taint("setField");
      }
      operands.restore();
    }
    return () -> {};
  }

  /** The locals that a method stores in marked fields, and so are secret from the start. */
  Set<Integer> secretLocals(MethodNode method) {
    Set<Integer> locals = new HashSet<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FieldInsnNode field
          && (field.getOpcode() == PUTFIELD || field.getOpcode() == PUTSTATIC)
          && field.getPrevious() instanceof VarInsnNode load
          && load.getOpcode() <= ALOAD
          && isMarked(field)) {
        locals.add(load.var);
      }
    }
    return locals;
  }

  private boolean isMarked(FieldInsnNode field) {
    JavaClass owner = owner(field);
    return owner != null && slice.marks().hasField(owner, field.name);
  }

  Runnable beforeElement(int opcode, int depth, Slice.@Nullable Duty duty) {
    boolean loads = opcode <= SALOAD;
    if (duty == null) {
      if (loads) {
        code.set(code.ofStack(depth - 2), 0);
      }
      return () -> {};
    }
    List<Type> types = new ArrayList<>(List.of(OBJECT, Type.INT_TYPE));
    if (!loads) {
      types.add(opcode <= AASTORE ? ELEMENTS.get(opcode - IASTORE) : Type.INT_TYPE);
    }
    Spilled operands = new Spilled(code, types, depth);
    int before = code.temporary(Type.INT_TYPE);
    if (duty.quoted().isPresent()) {
      code.tracker().load(operands.tag(1)).track("quote").store(before);
    }
    operands.load(0);
    if (loads) {
      operands.load(1).taint("element").push(duty.presumed() ? 1 : 0).op(IOR);
      code.or(operands.tag(0)).or(operands.tag(1)).store(operands.tag(0));
    } else {
      code.load(operands.tag(0)).or(operands.tag(1)).push(Taint.WHOLE).taint("set");
      operands.load(0);
      operands.load(1);
      if (opcode == AASTORE) {
        operands.load(2).load(operands.tag(2)).taint("lost").taint("setElement");
        operands.carry(2);
      } else {
        code.load(operands.tag(2)).taint("setElement");
      }
    }
    operands.restore();
    return () -> duty.quoted().ifPresent(_ -> code.tracker().load(before).track("unquote"));
  }
}
