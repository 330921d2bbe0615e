package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.LDC;

import dev.cleave.partition.leak.code.Body;
import dev.cleave.partition.leak.code.Comparisons;
import dev.cleave.partition.leak.code.Op;
import dev.cleave.partition.read.JavaMethod;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A method in one calling context, with a cell for each of its values. */
final class Activation {
  final JavaMethod method;
  final Body body;
  final @Nullable Thing receiver;

  /** The one call that it stands for, unless several share it. */
  final @Nullable Invocation call;

  final Cell result = new Cell();
  final Cell thrown = new Cell();

  /** What has decided that it runs. */
  final Cell control = new Cell();

  private final Graph graph;
  private final @Nullable Cell[] values;

  Activation(
      Graph graph,
      JavaMethod method,
      Body body,
      @Nullable Thing receiver,
      @Nullable Invocation call) {
    this.graph = graph;
    this.method = method;
    this.body = body;
    this.receiver = receiver;
    this.call = call;
    values = new Cell[body.values()];
  }

  Cell value(int number) {
    Cell cell = values[number];
    if (cell == null) {
      cell = isAlwaysPublic(number) ? graph.none : new Cell();
      values[number] = cell;
      if (body.isMerge(number)) {
        for (int choice : body.choices(number)) {
          graph.flow(value(choice), cell, Carry.ALL);
        }
      }
    }
    return cell;
  }

  private boolean isAlwaysPublic(int number) {
    Op maker = body.maker(number);
    return maker != null
        && maker.deciders().isEmpty()
        && (maker.opcode() <= LDC || maker.opcode() == ARRAYLENGTH)
        && Comparisons.behind(maker.site().body().instructions, maker.instruction()).isEmpty();
  }

  Cell operand(Op op, int index) {
    return value(op.operands().get(index));
  }

  @Nullable Activation caller() {
    return call == null ? null : call.caller;
  }

  /** The constant that a value is in this context, which a caller may have passed. */
  Optional<Object> constant(int number) {
    int value = body.original(number);
    if (value < body.parameters() && call != null) {
      return call.constant(value);
    }
    return body.constant(value);
  }
}
