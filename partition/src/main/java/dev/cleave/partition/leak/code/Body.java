package dev.cleave.partition.leak.code;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_5;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.NEWARRAY;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * The operations of a method. Values are numbered: the parameters first, with the receiver as 0,
 * then one for each instruction, and then the merges, where a local may hold one of several.
 */
public final class Body {
  private final int parameters;
  private final List<Op> ops = new ArrayList<>();
  private final Map<Integer, Op> makers = new HashMap<>();
  private final Map<List<Integer>, Integer> mergeNumbers = new LinkedHashMap<>();
  private final List<List<Integer>> merges = new ArrayList<>();
  private final Map<AbstractInsnNode, Integer> numbers = new HashMap<>();
  private final int firstMerge;

  private Body(JavaMethod method, boolean withBranches) {
    parameters = Type.getArgumentCount(method.descriptor()) + (method.is(ACC_STATIC) ? 0 : 1);
    for (MethodNode version : method.bodies()) {
      version.instructions.forEach(at -> numbers.put(at, parameters + numbers.size()));
    }
    firstMerge = parameters + numbers.size();
    method.bodies().forEach(version -> add(method, version, withBranches));
  }

  /** Only {@code withBranches} do operations know their deciders. */
  public static Body of(JavaMethod method, boolean withBranches) {
    return new Body(method, withBranches);
  }

  private void add(JavaMethod method, MethodNode code, boolean withBranches) {
    if (code.instructions.size() == 0) {
      return;
    }
    Origins origins = new Origins(withBranches);
    try {
      new Analyzer<>(origins).analyze(method.owner().name(), code);
    } catch (AnalyzerException e) {
      throw new BuildFailure(
          method.place(), "this method's code is not valid", "Compile it again.");
    }
    for (int i = 0; i < parameters; i++) {
      numbers.put(origins.parameters.get(i), i);
    }
    Map<AbstractInsnNode, List<AbstractInsnNode>> deciders =
        withBranches ? Deciders.of(code) : Map.of();
    Predicate<AbstractInsnNode> runs = Jumps.runsInside(code);
    for (AbstractInsnNode instruction : code.instructions) {
      List<SourceValue> operands = origins.operands.get(instruction);
      if (operands != null && runs.test(instruction)) {
        Op op =
            new Op(
                new Site(method, code, instruction),
                operands.stream().map(this::number).toList(),
                number(instruction),
                Jumps.handlers(code, instruction).stream().map(this::handler).toList(),
                deciders.getOrDefault(instruction, List.of()).stream().map(this::number).toList());
        ops.add(op);
        makers.put(op.result(), op);
      }
    }
  }

  private Op.Handler handler(TryCatchBlockNode block) {
    return new Op.Handler(
        Objects.requireNonNullElse(block.type, Program.THROWABLE), number(block.handler));
  }

  private int number(AbstractInsnNode instruction) {
    return requireNonNull(numbers.get(instruction));
  }

  private int number(SourceValue value) {
    if (value.insns.size() == 1) {
      return number(value.insns.iterator().next());
    }
    return mergeNumbers.computeIfAbsent(
        value.insns.stream().map(this::number).sorted().toList(),
        merged -> {
          merges.add(merged);
          return firstMerge + merges.size() - 1;
        });
  }

  /** With the receiver. */
  public int parameters() {
    return parameters;
  }

  public int values() {
    return firstMerge + merges.size();
  }

  public List<Op> ops() {
    return Collections.unmodifiableList(ops);
  }

  /** What a merge may be. Any other value is just itself. */
  public List<Integer> choices(int value) {
    return isMerge(value) ? merges.get(value - firstMerge) : List.of(value);
  }

  public boolean isMerge(int value) {
    return value >= firstMerge;
  }

  /** None makes a parameter, a merge or a caught exception. */
  public @Nullable Op maker(int value) {
    return makers.get(value);
  }

  public @Nullable Op at(AbstractInsnNode instruction) {
    return makers.get(number(instruction));
  }

  /** The value that this one is a plain copy of, or else itself. */
  public int original(int value) {
    Op op = makers.get(value);
    return op != null && op.instruction() instanceof VarInsnNode
        ? original(op.operands().getFirst())
        : value;
  }

  /** The number, text or class that a value always is. */
  public Optional<Object> constant(int value) {
    Op op = makers.get(original(value));
    return switch (op == null ? null : op.instruction()) {
      case LdcInsnNode load -> Optional.of(load.cst);
      case IntInsnNode push when push.getOpcode() != NEWARRAY -> Optional.of(push.operand);
      case InsnNode small when small.getOpcode() >= ICONST_M1 && small.getOpcode() <= ICONST_5 ->
          Optional.of(small.getOpcode() - ICONST_0);
      case null, default -> Optional.empty();
    };
  }
}
