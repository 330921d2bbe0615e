package dev.cleave.partition.leak;

import dev.cleave.partition.leak.code.Op;
import dev.cleave.partition.read.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call in one context. */
final class Invocation {
  final @Nullable Activation caller;

  /** The instruction, if that passes these very operands. If not, the JVM or the JDK does. */
  final @Nullable Op op;

  final @Nullable Site site;

  /** The receiver comes first. */
  final List<Cell> operands;

  final Cell result;
  final Cell raised;

  /** What has decided that the call is made. */
  final Cell control;

  /** The calls of lambdas that this instruction leads to. Sharing them ends any cycle. */
  final Map<Thing, Invocation> lambdas;

  /** The activations that it has in common with other calls, and is joined to already. */
  final Set<Activation> shared = HashSet.newHashSet(0);

  /** For an entry, it is given each method that runs, whose results then go no further. */
  @Nullable Consumer<Activation> onEntry;

  Invocation(
      @Nullable Activation caller,
      @Nullable Op op,
      @Nullable Site site,
      List<Cell> operands,
      Cell result,
      Cell raised,
      Cell control) {
    this(caller, op, site, operands, result, raised, control, new HashMap<>());
  }

  private Invocation(
      @Nullable Activation caller,
      @Nullable Op op,
      @Nullable Site site,
      List<Cell> operands,
      Cell result,
      Cell raised,
      Cell control,
      Map<Thing, Invocation> lambdas) {
    this.caller = caller;
    this.op = op;
    this.site = site;
    this.operands = operands;
    this.result = result;
    this.raised = raised;
    this.control = control;
    this.lambdas = lambdas;
  }

  /** A call that no instruction of the program makes. */
  static Invocation unseen(@Nullable Site site, List<Cell> operands, Cell raised) {
    return new Invocation(null, null, site, operands, new Cell(), raised, new Cell());
  }

  /** A call that is made on behalf of this one. */
  Invocation nested(List<Cell> others, Cell otherResult, Cell otherRaised) {
    return new Invocation(caller, null, site, others, otherResult, otherRaised, control, lambdas);
  }

  /** The same call, with other cells for the same operands. */
  private Invocation with(List<Cell> others, Cell decided) {
    Invocation same = new Invocation(caller, op, site, others, result, raised, decided, lambdas);
    same.onEntry = onEntry;
    return same;
  }

  Invocation withOperand(int index, Cell cell) {
    List<Cell> others = new ArrayList<>(operands);
    others.set(index, cell);
    return with(others, control);
  }

  Invocation under(Cell otherControl) {
    return with(operands, otherControl);
  }

  Optional<Object> constant(int operand) {
    return caller == null || op == null
        ? Optional.empty()
        : caller.constant(op.operands().get(operand));
  }
}
