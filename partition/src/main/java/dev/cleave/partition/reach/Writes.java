package dev.cleave.partition.reach;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Table;
import dev.cleave.partition.read.Use;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Finds where a method changes an object that it is given, or anything within that object. It
 * follows calls, getters, iteration, lambdas, and fields in which the object is kept.
 */
public final class Writes {
  private static final int MAX_CALL_DEPTH = 12;
  private static final Pattern GIVES_PART =
      Pattern.compile(
          "java/(util|lang/Iterable|nio)[\\w/$]*\\.(get\\w*|next|peek\\w*|\\w*[iI]terator|values|keySet|entrySet|subList|asList|orElse\\w*|requireNonNull|array"
              + "|wrap|slice|duplicate|order|stream|parallel\\w*|filter|sorted|distinct|limit|skip|find(First|Any))");

  private static final Pattern IMMUTABLE =
      Pattern.compile(
          "Ljava/(lang/(String|Boolean|Byte|Character|Short|Integer|Long|Float|Double)|util/UUID|time/\\w+);");

  private record Writer(int operand, Pattern member) {}

  private record Question(JavaMethod method, int operand) {}

  private static final List<Writer> WRITERS =
      Table.rows(Writes.class, "writers.txt").stream()
          .map(row -> new Writer(Integer.parseInt(row.get(0)), Pattern.compile(row.get(1))))
          .toList();

  private final Calls calls;
  private final Operands operands;
  private final Predicate<String> isCopied;
  private final Map<Question, Optional<Site>> answers = new HashMap<>();
  private final Map<String, Boolean> changedFields = new HashMap<>();
  private int depth;

  /**
   * Changes to objects of a type that is not {@code isCopied} reach the original, and do not count.
   */
  public Writes(Reach reach, Operands operands, Predicate<String> isCopied) {
    calls = new Calls(reach);
    this.operands = operands;
    this.isCopied = isCopied;
  }

  /**
   * The first write by any method that a call may run. Operand 0 is the receiver, if there is one.
   */
  public Optional<Site> by(Use call, int operand) {
    return calls.targets(call).stream().flatMap(target -> by(target, operand).stream()).findFirst();
  }

  /** Whether code other than a constructor assigns a field of the class. */
  public boolean assignsLater(JavaClass type) {
    return type.instanceFields().stream()
        .flatMap(field -> calls.using(field.name).stream())
        .anyMatch(
            site ->
                site.instruction() instanceof FieldInsnNode field
                    && field.getOpcode() == PUTFIELD
                    && field.owner.equals(type.name())
                    && !site.method().isConstructor());
  }

  /** Whether a lambda's body changes one of the interface's parameters, or any of them for -1. */
  public boolean byLambda(Site lambda, int parameter) {
    int captured = Type.getArgumentCount(((InvokeDynamicInsnNode) lambda.instruction()).desc);
    return lambda.uses().stream()
        .anyMatch(
            body ->
                !body.isField()
                    && !body.name().equals("<init>")
                    && IntStream.range(captured, Calls.operandCount(body))
                        .filter(operand -> parameter < 0 || operand == captured + parameter)
                        .anyMatch(operand -> isChangedBy(body, operand)));
  }

  public Optional<Site> by(JavaMethod method, int operand) {
    Type[] parameters = Type.getArgumentTypes(method.descriptor());
    int index = operand - (method.is(ACC_STATIC) ? 0 : 1);
    if (index >= 0
        && index < parameters.length
        && IMMUTABLE.matcher(parameters[index].getDescriptor()).matches()) {
      return Optional.empty();
    }
    Question question = new Question(method, operand);
    if (depth < MAX_CALL_DEPTH && answers.putIfAbsent(question, Optional.empty()) == null) {
      int local = Calls.localOf(method, operand);
      depth++;
      answers.put(
          question,
          method.sites().stream()
              .filter(
                  site ->
                      changes(
                          site,
                          source ->
                              source instanceof Operands.Parameter given && given.var == local))
              .findFirst());
      depth--;
    }
    return answers.getOrDefault(question, Optional.empty());
  }

  /**
   * Whether an instruction changes an object that comes from one of the {@code origin}
   * instructions.
   */
  public boolean changes(Site site, Predicate<AbstractInsnNode> origin) {
    int opcode = site.instruction().getOpcode();
    if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      return comesFrom(site, 2, origin, new HashSet<>());
    }
    if (site.instruction() instanceof FieldInsnNode field) {
      return (opcode == PUTFIELD
              && isCopied.test(field.owner)
              && comesFrom(site, 1, origin, new HashSet<>()))
          || ((opcode == PUTFIELD || opcode == PUTSTATIC)
              && operands.sources(site, 0).stream().anyMatch(origin)
              && isChangedLater(field));
    }
    if (site.instruction() instanceof InvokeDynamicInsnNode lambda) {
      int captured = Type.getArgumentCount(lambda.desc);
      return IntStream.range(0, captured)
          .filter(operand -> comesFrom(site, captured - 1 - operand, origin, new HashSet<>()))
          .anyMatch(
              operand ->
                  site.uses().stream()
                      .anyMatch(
                          body ->
                              !body.isField()
                                  && !body.name().equals("<init>")
                                  && isChangedBy(body, operand)));
    }
    if (!(site.instruction() instanceof MethodInsnNode)) {
      return false;
    }
    Use call = site.uses().getFirst();
    int count = Calls.operandCount(call);
    return IntStream.range(0, count)
        .filter(operand -> comesFrom(site, count - 1 - operand, origin, new HashSet<>()))
        .anyMatch(
            operand -> isChangedBy(call, operand) || (operand == 0 && visitsToChange(site, call)));
  }

  private boolean isChangedBy(Use call, int operand) {
    return (operand > 0 || !call.hasReceiver() || isCopied.test(call.owner()))
        && (isJdkWriter(call, operand) || by(call, operand).isPresent());
  }

  private boolean visitsToChange(Site site, Use call) {
    return call.name().matches("forEach\\w*|ifPresent|peek")
        && call.owner().startsWith("java/")
        && operands.sources(site, 0).stream()
            .anyMatch(
                source ->
                    source instanceof InvokeDynamicInsnNode
                        && byLambda(new Site(site.method(), site.body(), source), -1));
  }

  private boolean isChangedLater(FieldInsnNode kept) {
    String key = kept.owner + "." + kept.name;
    if (kept.desc.length() > 1 && changedFields.putIfAbsent(key, false) == null) {
      Predicate<AbstractInsnNode> read =
          source ->
              source instanceof FieldInsnNode field
                  && field.owner.equals(kept.owner)
                  && field.name.equals(kept.name);
      changedFields.put(
          key,
          calls.using(kept.name).stream()
              .filter(site -> read.test(site.instruction()))
              .map(Site::method)
              .distinct()
              .flatMap(method -> method.sites().stream())
              .anyMatch(site -> changes(site, read)));
    }
    return changedFields.getOrDefault(key, false);
  }

  private static boolean isJdkWriter(Use call, int operand) {
    return WRITERS.stream()
        .anyMatch(
            writer ->
                writer.operand() == operand
                    && writer.member().matcher(call.owner() + "." + call.signature()).matches());
  }

  private boolean comesFrom(
      Site site, int stackDepth, Predicate<AbstractInsnNode> origin, Set<AbstractInsnNode> seen) {
    for (AbstractInsnNode source : operands.sources(site, stackDepth)) {
      int container =
          seen.add(source) ? containerDepth(new Site(site.method(), site.body(), source)) : -1;
      if (origin.test(source)
          || (container >= 0
              && comesFrom(
                  new Site(site.method(), site.body(), source), container, origin, seen))) {
        return true;
      }
    }
    return false;
  }

  /**
   * If an instruction yields a part of one of its operands, how deep that lies on the stack; else
   * -1.
   */
  private int containerDepth(Site at) {
    return switch (at.instruction()) {
      case FieldInsnNode field ->
          field.getOpcode() == GETFIELD && isCopied.test(field.owner) ? 0 : -1;
      case TypeInsnNode cast -> cast.getOpcode() == Opcodes.CHECKCAST ? 0 : -1;
      case MethodInsnNode call
          when GIVES_PART.matcher(call.owner + "." + call.name).matches()
              || isGetter(at.uses().getFirst()) ->
          Calls.operandCount(at.uses().getFirst()) - 1;
      case AbstractInsnNode other -> other.getOpcode() == Opcodes.AALOAD ? 1 : -1;
    };
  }

  private boolean isGetter(Use call) {
    List<Integer> getter = List.of(ALOAD, GETFIELD, Opcodes.ARETURN);
    return isCopied.test(call.owner())
        && calls.targets(call).stream()
            .anyMatch(
                target ->
                    target.sites().stream()
                        .map(site -> site.instruction().getOpcode())
                        .toList()
                        .equals(getter));
  }
}
