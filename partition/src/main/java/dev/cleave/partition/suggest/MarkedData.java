package dev.cleave.partition.suggest;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.cleave.boundary.Side;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.leak.Marks;
import dev.cleave.partition.leak.rule.Rules;
import dev.cleave.partition.reach.Operands;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * What the code does with marked data as it is. What is computed from it is for the leak analysis.
 */
final class MarkedData {
  /** Calls whose result is their receiver or first argument over again. */
  private static final Pattern COPIES =
      Pattern.compile("clone|copyOf|requireNonNull|getEncoded|getBytes|toCharArray");

  private final Program program;
  private final Marks marks;
  private final Rules rules;
  private final Operands operands = new Operands();
  private final Map<JavaMethod, Boolean> handsOut = new HashMap<>();

  MarkedData(Inputs inputs, Config config, Diagnostics diagnostics) {
    program = inputs.program(Side.HOST);
    marks = new Marks(inputs, program, config, diagnostics);
    rules = new Rules(program);
  }

  boolean isIn(JavaClass type) {
    return marks.isIn(type);
  }

  /** Whether a class only carries marked fields, so that it may stay neutral. */
  boolean isCarrier(JavaClass type) {
    return type.instanceFields().stream().anyMatch(field -> marks.hasField(type, field.name))
        && type.header().fields.stream()
            .noneMatch(
                field -> (field.access & ACC_STATIC) != 0 && marks.hasField(type, field.name))
        && (type.isRecord() || type.methods().stream().allMatch(MarkedData::isPlain));
  }

  private static boolean isPlain(JavaMethod method) {
    return method.name().matches("toString|hashCode|equals|<clinit>")
        || method.sites().stream()
            .flatMap(site -> site.uses().stream())
            .allMatch(
                use ->
                    use.isField()
                        || use.is(method.owner().header().superName, "<init>")
                        || COPIES.matcher(use.name()).matches());
  }

  /** Whether a parameter or the result is marked, here or in a supertype. */
  boolean isMarked(JavaMethod method) {
    return marks.hasResult(method)
        || IntStream.range(0, Type.getArgumentCount(method.descriptor()))
            .anyMatch(i -> marks.hasParameter(method, i));
  }

  /** The class that declares the field, if it is a marked one. */
  Optional<JavaClass> ownerOfMarked(Use use) {
    return Optional.ofNullable(use.isField() ? program.fieldOwner(use.owner(), use.name()) : null)
        .filter(owner -> marks.hasField(owner, use.name()));
  }

  /** Whether a class's code has the value of a marked field, which the host could then read. */
  boolean spellsOut(JavaClass type) {
    return marks.isIn(type)
        && (type.header().fields.stream()
                .anyMatch(field -> field.value != null && marks.hasField(type, field.name))
            || type.methods().stream()
                .flatMap(method -> method.sites().stream())
                .filter(
                    site ->
                        site.instruction().getOpcode() == PUTFIELD
                            || site.instruction().getOpcode() == PUTSTATIC)
                .filter(site -> ownerOfMarked(site.uses().getFirst()).isPresent())
                .anyMatch(site -> isLiteral(site, 0, new HashSet<>())));
  }

  /** Whether an operand is a literal, or is made by a call from one. */
  private boolean isLiteral(Site site, int depth, Set<AbstractInsnNode> seen) {
    for (AbstractInsnNode source : operands.sources(site, depth)) {
      if (source instanceof LdcInsnNode || source instanceof IntInsnNode) {
        return true;
      } else if (source instanceof MethodInsnNode call && seen.add(call)) {
        Site from = new Site(site.method(), site.body(), call);
        int count = Type.getArgumentCount(call.desc) + (call.getOpcode() == INVOKESTATIC ? 0 : 1);
        if (IntStream.range(0, count).anyMatch(operand -> isLiteral(from, operand, seen))) {
          return true;
        }
      }
    }
    return false;
  }

  /** The carrier that this constructs, if it does. */
  Optional<JavaClass> carrierMadeBy(Use use) {
    return Optional.ofNullable(use.name().equals("<init>") ? program.find(use.owner()) : null)
        .filter(type -> type.isInput() && isCarrier(type));
  }

  /** Whether it makes a key, unseals data or fetches a provisioned secret. */
  boolean isSource(Use use) {
    return !use.isField()
        && use.owner().matches("java/security/.*|javax/crypto/.*|dev/cleave/.*")
        && rules.isSource(use);
  }

  /** Whether an instruction makes a lambda for a marked method. */
  boolean makesMarkedLambda(Site site) {
    return site.instruction() instanceof InvokeDynamicInsnNode lambda
        && lambda.bsmArgs.length > 0
        && lambda.bsmArgs[0] instanceof Type erased
        && erased.getSort() == Type.METHOD
        && Optional.ofNullable(
                program.resolve(
                    Type.getReturnType(lambda.desc).getInternalName(),
                    lambda.name + erased.getDescriptor()))
            .filter(this::isMarked)
            .isPresent();
  }

  /** Whether a call returns marked data as it is, as a getter does. */
  boolean handsOut(Use use) {
    JavaMethod method = use.isField() ? null : program.resolve(use.owner(), use.signature());
    if (method == null || !method.owner().isInput()) {
      return false;
    }
    if (handsOut.putIfAbsent(method, false) == null) {
      handsOut.put(
          method,
          marks.hasResult(method)
              || method.sites().stream()
                  .filter(site -> site.instruction().getOpcode() >= IRETURN)
                  .filter(site -> site.instruction().getOpcode() <= ARETURN)
                  .anyMatch(site -> isMarkedOperand(site, 0, new HashSet<>())));
    }
    return handsOut.getOrDefault(method, false);
  }

  private boolean isMarkedOperand(Site site, int depth, Set<AbstractInsnNode> seen) {
    for (AbstractInsnNode source : operands.sources(site, depth)) {
      Site from = new Site(site.method(), site.body(), source);
      if (!seen.add(source) || source instanceof InvokeDynamicInsnNode) {
        continue;
      }
      for (Use use : from.uses()) {
        if (ownerOfMarked(use).isPresent() || isSource(use) || handsOut(use)) {
          return true;
        }
        int first =
            use.isField()
                ? -1
                : Type.getArgumentCount(use.descriptor()) - (use.hasReceiver() ? 0 : 1);
        if (first >= 0
            && COPIES.matcher(use.name()).matches()
            && isMarkedOperand(from, first, seen)) {
          return true;
        }
      }
    }
    return false;
  }
}
