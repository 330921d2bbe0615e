package dev.cleave.partition.reach;

import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Finds what is put into an array or collection that the code makes itself. It gives up as soon as
 * the container goes where something unseen could add to it: a field, a result, or the JDK.
 */
final class Contents {
  private static final Pattern EMPTY_AT_FIRST =
      Pattern.compile(
          "java/util/(ArrayList|LinkedList|ArrayDeque|(Linked)?Hash(Set|Map)|Tree(Set|Map))");
  private static final Pattern OF_ARGUMENTS =
      Pattern.compile(
          "java.util.(List|Set|Map)#of|java.util.Collections#(singleton|empty)(|List|Set|Map)");
  private static final Pattern ADDS =
      Pattern.compile("add(First|Last)?|offer(First|Last)?|push|set|put(IfAbsent)?");
  private static final Pattern ADDS_NOTHING =
      Pattern.compile(
          "size|isEmpty|get\\w*|contains\\w*|indexOf|remove\\w*|clear|sort|iterator|stream|forEach|keySet|values|toString|hashCode|equals");
  private static final Pattern ONLY_READS =
      Pattern.compile(
          "java.io.PrintStream#print(ln)?|java.lang.String#valueOf|java.lang.StringBuilder#append|java.util.Arrays#toString|java.util.(List|Set)#copyOf");

  /** A value on the stack of an instruction. */
  record Operand(Site site, int depth) {}

  private final Calls calls;
  private final Operands operands;
  private final BiPredicate<JavaMethod, Integer> copiedBack;
  private final List<Operand> found = new ArrayList<>();
  private final Set<Object> followed = new HashSet<>();

  Contents(Calls calls, Operands operands, BiPredicate<JavaMethod, Integer> copiedBack) {
    this.calls = calls;
    this.operands = operands;
    this.copiedBack = copiedBack;
  }

  /**
   * Everything put into the containers that some instructions make. Keys and values are not told
   * apart.
   */
  Optional<List<Operand>> of(Collection<Site> makers) {
    return makers.stream().allMatch(this::made) ? Optional.of(found) : Optional.empty();
  }

  private boolean made(Site maker) {
    if (maker.instruction() instanceof TypeInsnNode type) {
      return (type.getOpcode() == ANEWARRAY
              || (type.getOpcode() == NEW && EMPTY_AT_FIRST.matcher(type.desc).matches()))
          && follow(maker);
    }
    if (!(maker.instruction() instanceof MethodInsnNode call)) {
      return false;
    }
    boolean view = maker.uses().getFirst().is("java/util/Arrays", "asList");
    if (!view && !OF_ARGUMENTS.matcher(maker.uses().getFirst().toString()).matches()) {
      return false;
    }
    if (call.desc.startsWith("([")) {
      return (!view || follow(maker))
          && operands.sources(maker, 0).stream()
              .allMatch(array -> made(new Site(maker.method(), maker.body(), array)));
    }
    addArguments(maker, call);
    return true;
  }

  private boolean follow(Site source) {
    return !followed.add(source.instruction())
        || follow(source.method(), source.instruction()::equals);
  }

  private boolean follow(JavaMethod method, Predicate<AbstractInsnNode> isContainer) {
    for (Site site : method.sites()) {
      for (int depth = 0; depth < telling(site); depth++) {
        if (operands.sources(site, depth).stream().anyMatch(isContainer) && !use(site, depth)) {
          return false;
        }
      }
    }
    return true;
  }

  /** How many of an instruction's operands it could change or pass on. */
  private static int telling(Site site) {
    return switch (site.instruction()) {
      case MethodInsnNode _ -> Calls.operandCount(site.uses().getFirst());
      case InvokeDynamicInsnNode dynamic ->
          dynamic.bsm.getName().startsWith("makeConcat") ? 0 : Type.getArgumentCount(dynamic.desc);
      case AbstractInsnNode other ->
          switch (other.getOpcode()) {
            case Opcodes.AASTORE -> 3;
            case PUTFIELD, PUTSTATIC, Opcodes.ARETURN, Opcodes.CHECKCAST -> 1;
            default -> 0;
          };
    };
  }

  private boolean use(Site site, int depth) {
    int opcode = site.instruction().getOpcode();
    if (opcode == Opcodes.AASTORE && depth == 2) {
      found.add(new Operand(site, 0));
      return true;
    }
    return site.instruction() instanceof MethodInsnNode call
        ? passed(site, call, depth)
        : opcode == Opcodes.CHECKCAST && follow(site);
  }

  private boolean passed(Site site, MethodInsnNode call, int depth) {
    Use use = site.uses().getFirst();
    int operand = Calls.operandCount(use) - 1 - depth;
    if (use.hasReceiver() && operand == 0) {
      if (ADDS.matcher(call.name).matches()) {
        addArguments(site, call);
        return true;
      }
      return ADDS_NOTHING.matcher(call.name).matches()
          || use.signature().matches("<init>\\([IFZ]*\\)V");
    }
    if (use.is("java/util/Arrays", "asList")) {
      return follow(site);
    }
    if (ONLY_READS.matcher(use.toString()).matches()
        || (call.desc.startsWith("([") && OF_ARGUMENTS.matcher(use.toString()).matches())) {
      return true;
    }
    return !calls.mayRunUnseenCode(use)
        && calls.targets(use).stream().allMatch(target -> received(target, operand));
  }

  private boolean received(JavaMethod target, int operand) {
    if (target.sites().isEmpty()) {
      // A proxy's method, which sends a copy.
      return !target.is(ACC_NATIVE)
          && !copiedBack.test(target, target.is(ACC_STATIC) ? operand : operand - 1);
    }
    int local = Calls.localOf(target, operand);
    return !followed.add(List.of(target, local))
        || follow(
            target, source -> source instanceof Operands.Parameter given && given.var == local);
  }

  private void addArguments(Site site, MethodInsnNode call) {
    Type[] types = Type.getArgumentTypes(call.desc);
    for (int i = 0; i < types.length; i++) {
      if (types[i].getSort() >= Type.ARRAY) {
        found.add(new Operand(site, types.length - 1 - i));
      }
    }
  }
}
