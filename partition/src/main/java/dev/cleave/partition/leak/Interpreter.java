package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.T_BOOLEAN;

import dev.cleave.partition.leak.code.Comparisons;
import dev.cleave.partition.leak.code.Op;
import dev.cleave.partition.read.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Joins the cells of one activation as its operations say. */
final class Interpreter {
  private static final String[] PRIMITIVE_ARRAYS = {"[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"};

  private final Analysis analysis;
  private final Graph graph;
  private final Heap heap;
  private final Activation self;
  private final Map<List<Op.Handler>, Cell> raised = new HashMap<>();
  private final Map<List<Integer>, Cell> decisions = new HashMap<>();
  private final Map<List<Integer>, Cell> controls = new HashMap<>();

  Interpreter(Analysis analysis, Activation self) {
    this.analysis = analysis;
    graph = analysis.graph;
    heap = analysis.heap;
    this.self = self;
  }

  void run() {
    analysis.sources.markParameters(self);
    for (Op op : self.body.ops()) {
      run(op);
      if (!op.deciders().isEmpty()) {
        graph.flow(decision(op), result(op), Carry.MARKS, new Note(op.site(), "depends on that"));
      }
    }
  }

  private void run(Op op) {
    int opcode = op.opcode();
    switch (op.instruction()) {
      case MethodInsnNode _ -> analysis.calls.invoke(op.site().uses().getFirst(), invocation(op));
      case InvokeDynamicInsnNode dynamic -> analysis.dynamics.link(dynamic, invocation(op));
      case FieldInsnNode field -> accessField(op, field);
      case VarInsnNode _ -> graph.flow(self.operand(op, 0), result(op), Carry.ALL);
      case JumpInsnNode _, TableSwitchInsnNode _, LookupSwitchInsnNode _ -> {}
      case TypeInsnNode type when opcode == NEW -> {
        analysis.calls.initialize(type.desc);
        if (!analysis.rules.isValue(type.desc)) {
          graph.add(result(op), heap.make(type.desc, true, op.site()));
        }
      }
      case TypeInsnNode type when opcode == CHECKCAST ->
          analysis.types.cast(self.operand(op, 0), result(op), type.desc, null);
      case TypeInsnNode type when opcode == ANEWARRAY ->
          makeArray(op, "[" + Type.getObjectType(type.desc).getDescriptor(), 1);
      case IntInsnNode array when opcode == NEWARRAY ->
          makeArray(op, PRIMITIVE_ARRAYS[array.operand - T_BOOLEAN], 1);
      case MultiANewArrayInsnNode array -> makeArray(op, array.desc, array.dims);
      default -> runPlain(op, opcode);
    }
  }

  private void runPlain(Op op, int opcode) {
    Site site = op.site();
    if (opcode >= IALOAD && opcode <= SALOAD) {
      Note note = new Note(site, "reads it from an array");
      heap.load(self.operand(op, 0), Thing.ELEMENTS, result(op), note);
      graph.flow(index(op), result(op), Carry.SELECTION, new Note(site, "uses it as an index"));
    } else if (opcode >= IASTORE && opcode <= SASTORE) {
      Cell stored = controlled(self.operand(op, 2), op);
      graph.flow(index(op), stored, Carry.SELECTION);
      heap.store(
          self.operand(op, 0), Thing.ELEMENTS, stored, new Note(site, "stores it in an array"));
    } else if (op.isReturn()) {
      graph.flow(self.operand(op, 0), result(op), Carry.ALL, new Note(site, "returns it"));
      analysis.sources.markResult(self.method, result(op), site);
      graph.flow(result(op), self.result, Carry.ALL);
    } else if (opcode == ATHROW) {
      // An exception takes its marks along inside it, so that they reach only its own handler.
      Cell exception = self.operand(op, 0);
      heap.store(exception, Thing.ELEMENTS, control(op), new Note(site, "throws it"));
      graph.flow(exception, raised(op), Carry.THINGS);
    } else if (opcode <= LDC) {
      for (JumpInsnNode jump : Comparisons.behind(site.body().instructions, op.instruction())) {
        for (Cell compared : tested(self.body.at(jump))) {
          graph.flow(compared, result(op), Carry.MARKS, new Note(site, "compares it"));
        }
      }
    } else if (opcode != ARRAYLENGTH && opcode != MONITORENTER && opcode != MONITOREXIT) {
      Note note = new Note(site, "computes with it");
      op.operands().forEach(value -> graph.flow(self.value(value), result(op), Carry.MARKS, note));
    }
  }

  private Cell result(Op op) {
    return self.value(op.result());
  }

  private Cell index(Op op) {
    analysis.library.checkIndex(self, op, 1, () -> raised(op));
    return self.operand(op, 1);
  }

  private Invocation invocation(Op op) {
    return new Invocation(
        self,
        op,
        op.site(),
        op.operands().stream().map(self::value).toList(),
        result(op),
        raised(op),
        control(op));
  }

  /** An empty array holds nothing, and is often shared. */
  private void makeArray(Op op, String type, int dimensions) {
    if (!self.body.constant(op.operands().getFirst()).equals(Optional.of(0))) {
      Cell holder = result(op);
      for (int depth = 0; depth < dimensions; depth++) {
        Thing array = heap.make(type.substring(depth), true, op.site());
        graph.add(holder, array);
        holder = heap.slot(array, Thing.ELEMENTS);
      }
    }
  }

  private void accessField(Op op, FieldInsnNode instruction) {
    Heap.Field field = heap.field(instruction.owner, instruction.name);
    String name = Note.member(instruction.owner, instruction.name);
    if (op.opcode() == GETSTATIC) {
      graph.flow(
          heap.staticField(field, Type.getType(instruction.desc)),
          result(op),
          Carry.ALL,
          new Note(op.site(), "reads %s", name));
    } else if (op.opcode() == GETFIELD) {
      heap.load(
          self.operand(op, 0), field.slot(), result(op), new Note(op.site(), "reads %s", name));
    } else {
      Cell value = self.value(op.operands().getLast());
      if (field.isMarked()) {
        Cell original = self.value(self.body.original(op.operands().getLast()));
        analysis.sources.spread(original, new Note(op.site(), "it becomes the secret %s", name));
      }
      Note note = new Note(op.site(), "stores it in %s", name);
      if (op.opcode() == PUTFIELD) {
        heap.store(self.operand(op, 0), field.slot(), controlled(value, op), note);
      } else {
        Cell holder = heap.staticField(field, Type.getType(instruction.desc));
        graph.flow(controlled(value, op), holder, Carry.ALL, note);
      }
    }
  }

  /** A copy that also has what decided that the operation runs. */
  private Cell controlled(Cell value, Op op) {
    Cell both = graph.copy(value);
    graph.flow(control(op), both, Carry.MARKS);
    return both;
  }

  /** Where an operation's exceptions go. */
  private Cell raised(Op op) {
    return op.handlers().isEmpty()
        ? self.thrown
        : raised.computeIfAbsent(
            op.handlers(),
            handlers -> {
              Cell cell = new Cell();
              graph.forEach(cell, exception -> route(exception, handlers));
              return cell;
            });
  }

  private void route(Thing exception, List<Op.Handler> handlers) {
    for (Op.Handler handler : handlers) {
      if (analysis.types.mayBe(exception, handler.type())) {
        graph.add(self.value(handler.value()), exception);
      }
      if (analysis.program.isSubtype(exception.type, handler.type())) {
        return;
      }
    }
    graph.add(self.thrown, exception);
  }

  /** What decides, here or in a caller, whether an operation runs. */
  private Cell control(Op op) {
    if (!analysis.followsBranches) {
      return graph.none;
    }
    return controls.computeIfAbsent(
        op.deciders(),
        _ -> {
          Cell cell = graph.part(self.control, Carry.MARKS);
          graph.flow(decision(op), cell, Carry.MARKS);
          return cell;
        });
  }

  /** The same, within this method. */
  private Cell decision(Op op) {
    return decisions.computeIfAbsent(
        op.deciders(),
        deciders -> {
          Cell cell = new Cell();
          for (int decider : deciders) {
            Op branch = self.body.maker(decider);
            if (branch != null) {
              Note note = new Note(branch.site(), "branches on it");
              tested(branch).forEach(value -> graph.flow(value, cell, Carry.DECISION, note));
            }
          }
          return cell;
        });
  }

  /** What a branch goes by. A call in a {@code try} goes by whether it throws. */
  private List<Cell> tested(@Nullable Op branch) {
    if (branch == null) {
      return List.of();
    } else if (branch.opcode() == IFNULL || branch.opcode() == IFNONNULL) {
      return testedForNull(branch.operands().getFirst());
    } else if (branch.opcode() == ATHROW || branch.instruction() instanceof MethodInsnNode) {
      return List.of(graph.part(analysis.views.text(raised(branch)), Carry.BRANCH));
    }
    return branch.operands().stream().map(self::value).toList();
  }

  /**
   * That a variable or a map has a secret says as little as its size does. What counts is the key,
   * or whatever else decided between it and null.
   */
  private List<Cell> testedForNull(int value) {
    Op maker = self.body.maker(self.body.original(value));
    List<Cell> tested = new ArrayList<>(List.of(graph.part(self.value(value), Carry.BRANCH)));
    if (maker == null || maker.instruction() instanceof FieldInsnNode) {
      return tested;
    } else if (maker.instruction() instanceof MethodInsnNode call
        && maker.operands().size() > 1
        && analysis.program.isSubtype(call.owner, "java/util/Map")) {
      Cell keys = graph.copy(self.operand(maker, 1));
      graph.forEach(
          self.operand(maker, 0), map -> graph.flow(heap.slot(map, Thing.KEYS), keys, Carry.ALL));
      Cell compared = analysis.views.equality(keys);
      analysis.slicer.noteSelection(maker.site(), compared);
      tested.add(compared);
      return tested;
    }
    return List.of(self.value(value));
  }
}
