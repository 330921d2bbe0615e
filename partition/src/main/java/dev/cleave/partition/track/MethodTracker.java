package dev.cleave.partition.track;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DNEG;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.cleave.boundary.track.Taint;
import dev.cleave.partition.leak.Slice;
import dev.cleave.partition.leak.code.Comparisons;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** Instruments one method: tags follow each value through its locals and its stack. */
final class MethodTracker {
  private static final int EXTRA_STACK = 8;
  private static final Type OBJECT = Type.getType(Object.class);

  /**
   * For each of {@code DUP} to {@code SWAP}, where the top words come from, counted from the
   * lowest.
   */
  private static final List<List<Integer>> SHUFFLES =
      List.of(
          List.of(0, 0),
          List.of(1, 0, 1),
          List.of(2, 0, 1, 2),
          List.of(0, 1, 0, 1),
          List.of(1, 2, 0, 1, 2),
          List.of(2, 3, 0, 1, 2, 3),
          List.of(1, 0));

  private final Slice slice;
  private final JavaMethod declared;
  private final MethodNode method;
  private final Map<Integer, Slice.Duty> duties;
  private final Shadows code;
  private final HeapTracker heap;
  private final CallTracker calls;
  private final Set<Integer> secretLocals;

  /** The jumps and constants of each comparison that is a value, with the spare for its tag. */
  private final Map<AbstractInsnNode, List<Integer>> comparisons = new HashMap<>();

  /** The method is a copy of {@code declared}, with its stack maps expanded. */
  MethodTracker(Slice slice, Program program, JavaMethod declared, MethodNode method) {
    this.slice = slice;
    this.declared = declared;
    this.method = method;
    duties = requireNonNull(slice.duties().get(declared));
    int spares = 0;
    for (AbstractInsnNode constant : method.instructions) {
      List<JumpInsnNode> jumps = Comparisons.behind(method.instructions, constant);
      if (!jumps.isEmpty()) {
        spares += constant.getOpcode() == ICONST_1 ? 1 : 0;
        int spare = spares - 1;
        comparisons.put(constant, List.of(spare));
        jumps.forEach(jump -> comparisons.computeIfAbsent(jump, _ -> new ArrayList<>()).add(spare));
      }
    }
    List<FieldInsnNode> early = HeapTracker.storesBeforeSuper(method);
    code = new Shadows(method, spares + early.size());
    heap = new HeapTracker(slice, program, code, early, spares);
    secretLocals = heap.secretLocals(method);
    calls = new CallTracker(slice, program, code);
  }

  void instrument() throws AnalyzerException {
    Frame<BasicValue>[] frames =
        new Analyzer<>(new BasicInterpreter()).analyze(declared.owner().name(), method);
    Set<AbstractInsnNode> handlers = new HashSet<>();
    method.tryCatchBlocks.forEach(block -> handlers.add(firstAfter(block.handler)));
    AbstractInsnNode superCall = HeapTracker.superCall(method);
    AbstractInsnNode[] all = method.instructions.toArray();
    for (int i = 0; i < all.length; i++) {
      AbstractInsnNode instruction = all[i];
      if (instruction instanceof FrameNode frame) {
        code.extend(frame);
      } else if (instruction.getOpcode() >= 0 && frames[i] != null) {
        if (handlers.contains(instruction)) {
          code.op(DUP).tracker().op(SWAP).track("caught").set(code.ofStack(0), 0);
        }
        int after = i + 1 < all.length && frames[i + 1] != null ? words(frames[i + 1]) : 0;
        Runnable later = before(instruction, frames[i], after, duties.get(i));
        insertBefore(instruction, code.take());
        later.run();
        if (instruction.equals(superCall)) {
          heap.storeEarlyFields();
        }
        method.instructions.insert(instruction, code.take());
        code.forgetTemporaries();
      }
    }
    enter();
    method.instructions.insert(code.take());
    method.maxLocals = code.mostLocals();
    method.maxStack += EXTRA_STACK;
  }

  /** A stack map names an object under construction by the label before its {@code new}. */
  private void insertBefore(AbstractInsnNode instruction, InsnList added) {
    if (instruction.getOpcode() == NEW && added.size() > 0) {
      LabelNode moved = new LabelNode();
      for (AbstractInsnNode at = instruction.getPrevious();
          at != null && at.getOpcode() < 0;
          at = at.getPrevious()) {
        if (at instanceof LabelNode old) {
          for (AbstractInsnNode node : method.instructions) {
            if (node instanceof FrameNode frame) {
              Collections.replaceAll(frame.local, old, moved);
              Collections.replaceAll(frame.stack, old, moved);
            }
          }
        }
      }
      added.add(moved);
    }
    method.instructions.insertBefore(instruction, added);
  }

  private static AbstractInsnNode firstAfter(AbstractInsnNode label) {
    AbstractInsnNode at = label;
    while (at.getOpcode() < 0) {
      at = at.getNext();
    }
    return at;
  }

  private static int words(Frame<BasicValue> frame) {
    return IntStream.range(0, frame.getStackSize()).map(i -> frame.getStack(i).getSize()).sum();
  }

  private void enter() {
    code.initialize();
    int tags = code.temporary(Type.INT_TYPE);
    code.tracker().push(Tracking.callee(declared.signature()));
    code.push(slice.assumed().getOrDefault(declared, 0)).track("enter").store(tags);
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(method.desc)));
    int first = declared.is(ACC_STATIC) ? 0 : 1;
    types.addAll(0, Collections.nCopies(first, OBJECT));
    int local = 0;
    for (int i = 0; i < types.size(); local += types.get(i++).getSize()) {
      if (slice.marks().hasParameter(declared, i - first)) {
        code.set(code.ofLocal(local), 1);
        if (slice.rules().holdsThings(types.get(i))) {
          heap.label(code.load(OBJECT, local));
        }
      } else {
        code.load(tags).push(Integer.numberOfTrailingZeros(Slice.bit(i))).op(IUSHR);
        code.push(1).op(IAND).store(code.ofLocal(local));
      }
    }
  }

  /** Writes what comes before an instruction, and returns what writes what comes after it. */
  private Runnable before(
      AbstractInsnNode instruction, Frame<BasicValue> frame, int after, Slice.@Nullable Duty duty) {
    int opcode = instruction.getOpcode();
    int depth = words(frame);
    int top = depth == 0 ? 0 : depth - frame.getStack(frame.getStackSize() - 1).getSize();
    if (instruction instanceof MethodInsnNode || instruction instanceof InvokeDynamicInsnNode) {
      return calls.before(instruction, depth, duty);
    } else if (instruction instanceof FieldInsnNode field) {
      return heap.beforeField(field, depth, duty);
    } else if ((opcode >= IALOAD && opcode <= SALOAD) || (opcode >= IASTORE && opcode <= SASTORE)) {
      return heap.beforeElement(opcode, depth, duty);
    } else if (instruction instanceof VarInsnNode variable && opcode != RET) {
      int local = code.ofLocal(variable.var);
      if (opcode <= ALOAD && secretLocals.contains(variable.var)) {
        code.set(code.ofStack(depth), 1);
      } else if (opcode <= ALOAD) {
        code.copy(local, code.ofStack(depth));
      } else {
        code.copy(code.ofStack(top), local);
      }
    } else if (opcode >= DUP && opcode <= SWAP) {
      List<Integer> order = SHUFFLES.get(opcode - DUP);
      int base = depth - 1 - Collections.max(order);
      order.forEach(from -> code.load(code.ofStack(base + from)));
      for (int i = order.size() - 1; i >= 0; i--) {
        code.store(code.ofStack(base + i));
      }
    } else if (opcode >= IRETURN && opcode <= ARETURN) {
      leave(top);
    } else if (opcode == ATHROW) {
      code.op(DUP).load(code.ofStack(top)).push(Taint.WHOLE).taint("set");
    } else if (instruction instanceof JumpInsnNode) {
      compare(instruction, depth);
    } else if (opcode <= LDC && opcode != NOP) {
      pushConstant(instruction, depth);
    } else if (opcode >= IADD && opcode <= DCMPG && opcode != IINC) {
      boolean unary = (opcode >= INEG && opcode <= DNEG) || (opcode >= I2L && opcode <= I2S);
      if (!unary) {
        int first = code.ofStack(top - frame.getStack(frame.getStackSize() - 2).getSize());
        code.load(first).or(code.ofStack(top)).store(first);
      }
    } else if ((opcode >= NEW && opcode <= ARRAYLENGTH) || opcode == MULTIANEWARRAY) {
      return () -> code.set(code.ofStack(after - 1), 0);
    }
    return () -> {};
  }

  private void leave(int top) {
    if (slice.marks().hasResult(declared)) {
      code.set(code.ofStack(top), 1);
      if (slice.rules().holdsThings(Type.getReturnType(method.desc))) {
        heap.label(code.op(DUP));
      }
    }
    code.tracker().load(code.ofStack(top)).track("leave");
  }

  private void compare(AbstractInsnNode jump, int depth) {
    int operands = jump.getOpcode() >= IF_ICMPEQ && jump.getOpcode() <= IF_ACMPNE ? 2 : 1;
    for (int spare : comparisons.getOrDefault(jump, List.of())) {
      code.load(code.spare(spare));
      IntStream.rangeClosed(1, operands).forEach(i -> code.or(code.ofStack(depth - i)));
      code.store(code.spare(spare));
    }
  }

  private void pushConstant(AbstractInsnNode constant, int depth) {
    List<Integer> comparison = comparisons.get(constant);
    if (comparison == null) {
      code.set(code.ofStack(depth), 0);
    } else {
      code.copy(code.spare(comparison.getFirst()), code.ofStack(depth));
      code.set(code.spare(comparison.getFirst()), 0);
    }
  }
}
