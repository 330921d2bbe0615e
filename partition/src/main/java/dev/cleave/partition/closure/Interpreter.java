package dev.cleave.partition.closure;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.NEW;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.Program;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.JSRInlinerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Runs a routine's code on abstract values. It keeps a frame at each instruction whose outcome may
 * change later, and resumes there. In pruned code, a path stops at a value that has not arrived.
 */
final class Interpreter {
  private final Analysis analysis;
  private final Operations operations;
  private final Branches branches;
  private final Accesses accesses;

  Interpreter(Analysis analysis) {
    this.analysis = analysis;
    operations = new Operations(analysis.types, analysis.pools);
    branches = new Branches(analysis.classes);
    accesses = new Accesses(analysis);
  }

  void begin(Routine routine) {
    MethodNode body =
        routine.body != null
            ? routine.body
            : withoutSubroutines(routine.method.bodies().getFirst());
    routine.body = body;
    routine.code = body.instructions.toArray();
    // The last point stands before the first instruction, where the parameters are read.
    routine.points = new Point[routine.code.length + 1];
    analysis.agenda.revisit(routine.point(routine.code.length));
  }

  private static MethodNode withoutSubroutines(MethodNode body) {
    for (AbstractInsnNode instruction : body.instructions) {
      if (instruction.getOpcode() == Opcodes.JSR) {
        MethodNode inlined =
            new JSRInlinerAdapter(null, body.access, body.name, body.desc, null, null);
        body.accept(inlined);
        return inlined;
      }
    }
    return body;
  }

  void resume(Routine routine) {
    try {
      for (int index; (index = routine.pending.nextSetBit(0)) >= 0; ) {
        routine.pending.clear(index);
        if (index == routine.code.length) {
          enter(routine);
        } else {
          run(routine, routine.point(index));
        }
      }
    } catch (AnalyzerException | IndexOutOfBoundsException e) {
      BuildFailure failure =
          new BuildFailure(
              routine.method.place(), "this method's code is not valid", "Compile it again.");
      failure.initCause(e);
      throw failure;
    }
  }

  private void enter(Routine routine) {
    MethodNode body = requireNonNull(routine.body);
    Point entry = routine.point(routine.code.length);
    if (entry.link(body)) {
      accesses.mentionVerified(routine, entry);
    }
    Frame<Value> frame = new Frame<>(body.maxLocals, body.maxStack);
    for (int i = 0; i < body.maxLocals; i++) {
      frame.setLocal(i, Value.WORD);
    }
    Type[] declared = Type.getArgumentTypes(body.desc);
    int receivers = routine.parameters.length - declared.length;
    for (int i = 0, local = 0; i < routine.parameters.length; i++) {
      int size = i < receivers ? 1 : declared[i - receivers].getSize();
      frame.setLocal(local, size == 2 ? Value.WIDE : routine.parameters[i].read(entry));
      local += size;
    }
    flowTo(routine, 0, frame);
  }

  private void flowTo(Routine routine, int index, Frame<Value> frame) {
    Point point = routine.point(index);
    try {
      if (point.frame == null) {
        point.frame = new Frame<>(frame);
      } else if (!point.frame.merge(frame, operations)) {
        return;
      }
    } catch (AnalyzerException e) {
      throw new IndexOutOfBoundsException(e.getMessage());
    }
    routine.pending.set(index);
  }

  private void jump(Routine routine, LabelNode label, Frame<Value> frame) {
    flowTo(routine, requireNonNull(routine.body).instructions.indexOf(label), frame);
  }

  /** Runs from a point up to the next. */
  private void run(Routine routine, Point at) throws AnalyzerException {
    Frame<Value> frame = new Frame<>(requireNonNull(at.frame));
    for (int index = at.index; ; index++) {
      AbstractInsnNode instruction = routine.code[index];
      if (index > at.index && (routine.points[index] != null || dependsOnProgram(instruction))) {
        flowTo(routine, index, frame);
        return;
      }
      if (instruction.getOpcode() >= 0) {
        if (mayThrow(instruction.getOpcode()) || index == at.index) {
          throwFrom(routine, index, frame, at);
        }
        if (!step(routine, instruction, frame, at)) {
          return;
        }
      }
    }
  }

  private static boolean dependsOnProgram(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return (opcode >= GETSTATIC && opcode <= NEW)
        || opcode == Opcodes.INSTANCEOF
        || (instruction instanceof LdcInsnNode load
            && !(load.cst instanceof Number || load.cst instanceof String));
  }

  /**
   * Constants, locals and the stack cannot, and a handler is reached from some instruction that
   * can.
   */
  private static boolean mayThrow(int opcode) {
    return !(opcode <= ALOAD
        || (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE)
        || (opcode >= Opcodes.POP && opcode <= Opcodes.SWAP));
  }

  private void throwFrom(Routine routine, int index, Frame<Value> frame, Point at) {
    MethodNode body = requireNonNull(routine.body);
    for (TryCatchBlockNode handler : body.tryCatchBlocks) {
      if (body.instructions.indexOf(handler.start) < index
          && index < body.instructions.indexOf(handler.end)) {
        Value caught =
            Value.of(
                analysis.types.named(Objects.requireNonNullElse(handler.type, Program.THROWABLE))
                    .cone);
        if (!routine.isPruned() || analysis.classes.isInhabited(caught, at)) {
          Frame<Value> thrown = new Frame<>(frame);
          thrown.clearStack();
          thrown.push(caught);
          jump(routine, handler.handler, thrown);
        }
      }
    }
  }

  /** Returns whether the next instruction runs. */
  private boolean step(Routine routine, AbstractInsnNode instruction, Frame<Value> frame, Point at)
      throws AnalyzerException {
    int opcode = instruction.getOpcode();
    if (instruction instanceof JumpInsnNode jump) {
      return branch(routine, jump, frame, at);
    } else if (opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH) {
      Value key = frame.pop();
      Branches.cases(instruction, routine.isPruned() ? key : Value.WORD)
          .forEach(label -> jump(routine, label, frame));
      return false;
    } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      routine.result.add(opcode == Opcodes.RETURN ? Value.WORD : frame.pop(), analysis);
      return false;
    }
    if (instruction instanceof TypeInsnNode type && opcode != NEW) {
      analysis.classes.need(analysis.types.named(type.desc), Need.NAME, at);
    }
    if (instruction instanceof MultiANewArrayInsnNode array) {
      analysis.classes.need(analysis.types.named(array.desc), Need.NAME, at);
    }
    if (opcode == Opcodes.INSTANCEOF) {
      frame.push(
          branches.isInstance(
              frame.pop(), analysis.types.named(((TypeInsnNode) instruction).desc), at));
    } else if (instruction instanceof LdcInsnNode load) {
      frame.push(analysis.dynamic.constant(load.cst, at));
    } else if (dependsOnProgram(instruction)) {
      return accesses.run(instruction, frame, at) || !routine.isPruned();
    } else {
      frame.execute(instruction, operations);
    }
    return opcode != ATHROW;
  }

  private boolean branch(Routine routine, JumpInsnNode jump, Frame<Value> frame, Point at) {
    if (jump.getOpcode() == Opcodes.GOTO) {
      jump(routine, jump.label, frame);
      return false;
    }
    Value taken = branches.taken(jump.getOpcode(), frame, at);
    boolean both = !routine.isPruned() || taken.equals(Value.WORD);
    // A local that is tested for null is known on each way out.
    int tested =
        jump.getOpcode() >= Opcodes.IFNULL && jump.getPrevious() instanceof VarInsnNode load
            ? load.var
            : -1;
    Value local = tested < 0 ? Value.NONE : frame.getLocal(tested);
    if (both || taken.equals(Value.of(1))) {
      refine(frame, tested, local, jump.getOpcode() == Opcodes.IFNULL);
      jump(routine, jump.label, frame);
    }
    refine(frame, tested, local, jump.getOpcode() != Opcodes.IFNULL);
    return both || taken.equals(Value.of(0));
  }

  private static void refine(Frame<Value> frame, int local, Value before, boolean isNull) {
    if (local >= 0) {
      frame.setLocal(local, isNull ? Value.NULL : before.withNull(false));
    }
  }
}
