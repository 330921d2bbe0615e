package dev.cleave.partition.track;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.cleave.boundary.track.Taint;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.leak.Slice;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Instruments calls: tags go to the program's methods by the tracker, and through the JDK's by
 * rule.
 */
final class CallTracker {
  private static final Type OBJECT = Type.getType(Object.class);

  private static final Pattern MAY_WAIT =
      Pattern.compile("java/util/concurrent/.*|java/nio/channels/.*|java/io/.*(Input|Reader).*");

  private final Slice slice;
  private final Program program;
  private final Shadows code;

  CallTracker(Slice slice, Program program, Shadows code) {
    this.slice = slice;
    this.program = program;
    this.code = code;
  }

  Runnable before(AbstractInsnNode instruction, int depth, Slice.@Nullable Duty duty) {
    Use use =
        instruction instanceof MethodInsnNode call
            ? new Use(call.getOpcode(), call.owner, call.name, call.desc)
            : useOf((InvokeDynamicInsnNode) instruction);
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(use.descriptor())));
    if (use.hasReceiver()) {
      types.addFirst(Type.getObjectType(use.owner()));
    }
    Type result = Type.getReturnType(use.descriptor());
    if (duty == null) {
      int base = depth - types.stream().mapToInt(Type::getSize).sum();
      return result.getSize() == 0 ? () -> {} : () -> code.set(code.ofStack(base), 0);
    }
    Call call = new Call(use, duty, new Spilled(code, types, depth), result);
    if (instruction instanceof InvokeDynamicInsnNode dynamic && duty.rule().isEmpty()) {
      return call.beforeDynamic(dynamic);
    }
    call.before();
    return call::after;
  }

  private static Use useOf(InvokeDynamicInsnNode dynamic) {
    return new Use(INVOKESTATIC, dynamic.bsm.getOwner(), dynamic.name, dynamic.desc);
  }

  private final class Call {
    private final Use use;
    private final Slice.Duty duty;
    private final Spilled operands;
    private final Type result;
    private final boolean constructs;
    private final @Nullable JavaMethod declared;
    private final @Nullable Effects effects;
    private final Map<Effects.Output, Integer> outputs = new LinkedHashMap<>();
    private final int resultTag = code.temporary(Type.INT_TYPE);
    private final int pending = code.temporary(Type.LONG_TYPE);
    private final int quoting = code.temporary(Type.INT_TYPE);

    Call(Use use, Slice.Duty duty, Spilled operands, Type result) {
      this.use = use;
      this.duty = duty;
      this.operands = operands;
      this.result = result;
      constructs = use.name().equals("<init>");
      declared = program.resolve(use.owner(), use.signature());
      effects = duty.rule().map(rule -> new Effects(rule, slice.rules(), program)).orElse(null);
    }

    private boolean does(String what) {
      return duty.rule().filter(rule -> rule.mentions(what)).isPresent();
    }

    /** Among the operands that the instruction takes. */
    private int index(int operand) {
      return use.hasReceiver() ? operand : operand - 1;
    }

    /**
     * A lambda's body gets what it captures from the build, but a method of the JDK has no body.
     */
    Runnable beforeDynamic(InvokeDynamicInsnNode dynamic) {
      boolean makesLambda = dynamic.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory");
      JavaClass owner = makesLambda ? program.find(((Handle) dynamic.bsmArgs[1]).getOwner()) : null;
      boolean isOwn = owner != null && !slice.rules().isOpaque(owner);
      code.push(duty.presumed() && !isOwn ? 1 : 0);
      for (int i = 0; i < operands.count() && !isOwn; i++) {
        test(i, Effects.Test.DEEP);
        code.op(IOR);
      }
      code.store(resultTag);
      if (makesLambda && !isOwn && duty.presumed() && holdsThings(0)) {
        operands.load(0).push(1).push(Taint.WHOLE).taint("set");
      }
      operands.restore();
      return () -> {
        if (makesLambda) {
          code.op(DUP).load(resultTag).push(Taint.WHOLE).taint("set").set(resultTag, 0);
        }
        code.copy(resultTag, code.ofStack(operands.base));
      };
    }

    private boolean holdsThings(int index) {
      return index < operands.count() && slice.rules().holdsThings(operands.type(index));
    }

    /** Pushes a tag. The receiver of a constructor is no object yet. */
    private void test(int index, Effects.Test test) {
      if (!TypeUse.isReference(operands.type(index))
          || test == Effects.Test.TAG
          || (constructs && index == 0)) {
        code.load(operands.tag(index));
        return;
      }
      operands.load(index);
      switch (test) {
        case DEEP -> code.taint("deep");
        case LOST -> code.load(operands.tag(index)).taint("lost");
        case ELEMENTS -> code.push(Taint.WHOLE | Taint.ELEMENTS).taint("has");
        case KEYS -> code.push(Taint.WHOLE | Taint.KEYS).taint("has");
        default -> code.push(Taint.WHOLE).taint("has");
      }
      if (test != Effects.Test.LOST) {
        code.or(operands.tag(index));
      }
    }

    void before() {
      int first = use.hasReceiver() ? 1 : 0;
      for (int i = first; i < operands.count(); i++) {
        if (declared != null && slice.marks().hasParameter(declared, i - first)) {
          code.set(operands.tag(i), 1);
        }
      }
      boolean certain = duty.presumed() || (effects != null && effects.isSource);
      boolean marked = declared != null && slice.marks().hasResult(declared);
      code.set(resultTag, marked || (duty.presumed() && (effects == null || reflects())) ? 1 : 0);
      if (effects != null) {
        Map<Set<Effects.Input>, Integer> tested = new HashMap<>();
        effects.outputs.forEach(
            (output, inputs) -> {
              if (output.place() != Effects.EXIT || duty.exit().isPresent()) {
                outputs.put(output, tested.computeIfAbsent(inputs, _ -> test(inputs, certain)));
              }
            });
      }
      duty.exit()
          .ifPresent(exit -> output(Effects.EXIT, duty.presumed()).push(exit).taint("check"));
      if (quotes()) {
        code.tracker();
        output(Effects.QUOTED, duty.presumed());
        duty.quoted().ifPresent(index -> code.or(operands.tag(index)));
        code.track("quote").store(quoting);
      }
      if (effects != null) {
        effects.carried.forEach(operand -> operands.carry(index(operand)));
      }
      // Another thread may read an object as soon as the secret is in it.
      label(false);
      if (does("access")) {
        access();
      }
      if (mayRunOwnCode()) {
        code.tracker().push(Tracking.callee(use.signature())).push(0);
        for (int i = 0; i < operands.count(); i++) {
          code.load(operands.tag(i)).push(Slice.bit(i)).op(IMUL).op(IOR);
        }
        code.track("send").store(Type.LONG_TYPE, pending);
      }
      operands.restore();
    }

    private boolean reflects() {
      return does("invoke") || does("access");
    }

    private int test(Set<Effects.Input> inputs, boolean certain) {
      code.push(certain ? 1 : 0);
      for (Effects.Input input : certain ? Set.<Effects.Input>of() : inputs) {
        test(index(input.operand()), input.test());
        code.op(IOR);
      }
      int tag = code.temporary(Type.INT_TYPE);
      code.store(tag);
      return tag;
    }

    private Shadows output(int place, boolean otherwise) {
      Integer tag = outputs.get(new Effects.Output(place, 0));
      return tag == null ? code.push(otherwise ? 1 : 0) : code.load(tag);
    }

    private boolean quotes() {
      return duty.presumed()
          || duty.quoted().isPresent()
          || outputs.containsKey(new Effects.Output(Effects.QUOTED, 0));
    }

    private boolean mayRunOwnCode() {
      return declared == null
          || does("invoke")
          || !slice.rules().isOpaque(declared.owner())
          || (use.isVirtualCall() && !declared.is(ACC_FINAL) && !declared.owner().is(ACC_FINAL));
    }

    private void access() {
      boolean hasHolder = operands.count() > 1 && TypeUse.isReference(operands.type(1));
      Runnable member =
          () -> {
            operands.load(0);
            if (hasHolder) {
              operands.load(1);
            } else {
              code.op(ACONST_NULL);
            }
          };
      if (!use.name().matches("get(?!And).*") && operands.count() > 1) {
        member.run();
        test(operands.count() - 1, Effects.Test.TAG);
        code.taint("setReflected");
      }
      member.run();
      code.push(Tracking.markedFields(slice, program)).taint("reflected").or(resultTag);
      code.or(operands.tag(hasHolder ? 1 : 0)).store(resultTag);
    }

    /** Labels the operands that get secrets, or else what is made. */
    private void label(boolean made) {
      outputs.forEach(
          (output, tag) -> {
            boolean isMade =
                output.place() == Effects.RESULT || (constructs && output.place() == 0);
            if (isMade != made || (!isMade && output.place() < 0)) {
              return;
            }
            if (constructs && isMade) {
              boolean isValue = !holdsThings(0);
              operands.load(0).load(tag).push(Math.max(Taint.WHOLE, output.flag())).taint("set");
              if (isValue) {
                code.load(tag).or(resultTag).store(resultTag);
              }
            } else if (!isMade) {
              operands.load(index(output.place())).load(tag).push(output.flag()).taint("set");
            } else {
              if (output.flag() != 0 && slice.rules().holdsThings(result)) {
                code.op(DUP).load(tag).push(output.flag()).taint("setIfOwn");
              }
              if (output.flag() <= Taint.WHOLE) {
                code.load(tag).or(resultTag).store(resultTag);
              }
            }
          });
    }

    /** Another thread may have added the secret while the call waited. */
    private void testAgain(Effects known) {
      outputs.forEach(
          (output, tag) -> {
            code.load(test(requireNonNull(known.outputs.get(output)), false)).or(tag).store(tag);
          });
      label(false);
    }

    void after() {
      if (mayRunOwnCode()) {
        code.tracker()
            .load(Type.LONG_TYPE, pending)
            .track("receive")
            .or(resultTag)
            .store(resultTag);
      }
      if (quotes()) {
        code.tracker().load(quoting).track("unquote");
      }
      if (effects != null && MAY_WAIT.matcher(use.owner()).matches() && !constructs) {
        testAgain(effects);
      }
      label(true);
      for (List<Integer> link : effects == null ? List.<List<Integer>>of() : effects.links) {
        if (link.getLast() >= 0
            && (link.getFirst() >= 0 || constructs || TypeUse.isReference(result))) {
          if (link.getFirst() == Effects.RESULT && !constructs) {
            code.op(DUP);
          } else {
            operands.load(index(Math.max(0, link.getFirst())));
          }
          operands.load(index(link.getLast())).taint("link");
        }
      }
      if (does("cloned")) {
        code.op(DUP);
        operands.load(0).taint("copyFields");
      }
      if (does("declassified")) {
        code.set(resultTag, 0);
        if (result.equals(OBJECT)) {
          code.tracker().op(SWAP).track("release");
        }
      }
      if (result.getSize() > 0) {
        code.copy(resultTag, code.ofStack(operands.base));
      } else if (constructs && operands.base > 0 && !holdsThings(0)) {
        // The copy that the compiler made of a new value lies below.
        code.copy(resultTag, code.ofStack(operands.base - 1));
      }
    }
  }
}
