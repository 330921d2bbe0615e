package dev.cleave.partition.reach;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Follows a value backward, through locals, calls and fields, to the instructions that make it. It
 * over-approximates: wherever the JDK, reflection or the other side may supply a value, the answer
 * is open at the declared type. Calls are not told apart by their callers, nor objects by where
 * they are made.
 */
public final class Flows {
  private static final Pattern SETS_FIELDS =
      Pattern.compile(
          "java.lang.reflect.Field#set|java.io.ObjectInputStream#read(Object|Unshared)|sun.misc.Unsafe#putObject.*"
              + "|java.lang.invoke.MethodHandles\\$Lookup#(findSetter|unreflectSetter|\\w*VarHandle)|.*AtomicReferenceFieldUpdater#newUpdater");

  private static final int MOST_NESTED_CONTAINERS = 3;

  private final Reach reach;
  private final BiPredicate<JavaMethod, Integer> copiedBack;
  private final Program program;
  private final Calls calls;
  private final Operands operands;
  private final Predicate<String> filledElsewhere;
  private final Map<String, Flow> fields = new HashMap<>();
  private @Nullable Boolean reflectionSetsFields;

  /**
   * {@code filledElsewhere} tells the classes whose objects may arrive from the other side, and
   * {@code copiedBack} the parameters that it may change.
   */
  public Flows(
      Reach reach,
      Operands operands,
      Predicate<String> filledElsewhere,
      BiPredicate<JavaMethod, Integer> copiedBack) {
    this.copiedBack = copiedBack;
    this.reach = reach;
    this.operands = operands;
    this.filledElsewhere = filledElsewhere;
    program = reach.program();
    calls = new Calls(reach);
  }

  /** A parameter by its index, not counting the receiver. */
  public Flow ofParameter(JavaMethod method, int index) {
    Search search = new Search();
    search.parameter(method, index + (method.is(ACC_STATIC) ? 0 : 1), Program.OBJECT);
    return search.finish();
  }

  /** What is passed to a method of a live object's proxy, which has only the declared type. */
  public Flow ofArgument(String type, JavaMethod method, int index) {
    for (JavaClass above : program.ancestors(type)) {
      JavaMethod declared = above.method(method.signature());
      Reason called =
          reach.callsByOwner.getOrDefault(above.name(), Map.of()).get(method.signature());
      if ((declared != null
              && (!above.isInput() || reach.isOpaque(above) || reach.hasUnseenCallers(declared)))
          || (called != null && !(called instanceof Reason.At))) {
        return Flow.ANY;
      }
    }
    Search search = new Search();
    for (Site site : calls.using(method.name())) {
      for (Use use : site.uses()) {
        if (use.signature().equals(method.signature()) && program.isSubtype(type, use.owner())) {
          search.operand(site, Type.getArgumentCount(use.descriptor()) - 1 - index, Program.OBJECT);
        }
      }
    }
    return search.finish();
  }

  /** What a call returns. */
  public Flow ofResult(Use call) {
    Search search = new Search();
    search.result(call, null, Program.OBJECT);
    return search.finish();
  }

  public Flow ofField(String owner, String name, Type type) {
    return fields.computeIfAbsent(
        owner + "." + name,
        _ -> {
          Search search = new Search();
          search.field(new Use(GETFIELD, owner, name, type.getDescriptor()), Program.OBJECT);
          return search.finish();
        });
  }

  private boolean reflectionSetsFields() {
    if (reflectionSetsFields == null) {
      reflectionSetsFields =
          reach.usesOpaqueLibrary()
              || reach.sites(JavaClass::isInput).stream()
                  .flatMap(site -> site.uses().stream())
                  .map(Use::toString)
                  .distinct()
                  .anyMatch(SETS_FIELDS.asMatchPredicate());
    }
    return reflectionSetsFields;
  }

  /** One question. Each step carries the narrowest type that the value was seen to have. */
  private final class Search {
    private final Set<String> exact = new TreeSet<>();
    private final Set<String> open = new TreeSet<>();
    private final Set<List<Object>> asked = new HashSet<>();
    private final Deque<Runnable> todo = new ArrayDeque<>();

    /** The instructions that the value comes from, unless the trail was {@code lost} before one. */
    private final Set<Site> makers = new LinkedHashSet<>();

    private boolean lost;

    Flow finish() {
      return finish(MOST_NESTED_CONTAINERS);
    }

    private Flow finish(int levels) {
      for (Runnable step; !open.contains(Program.OBJECT) && (step = todo.poll()) != null; ) {
        step.run();
      }
      return open.contains(Program.OBJECT)
          ? Flow.ANY
          : new Flow(
              exact,
              open,
              lost || levels == 0 || makers.isEmpty() ? Optional.empty() : elements(levels));
    }

    private Optional<Flow> elements(int levels) {
      return new Contents(calls, operands, copiedBack)
          .of(makers)
          .map(
              put -> {
                Search inner = new Search();
                put.forEach(
                    element -> inner.operand(element.site(), element.depth(), Program.OBJECT));
                return inner.finish(levels - 1);
              });
    }

    private void lose(String bound) {
      open.add(bound);
      lost = true;
    }

    void parameter(JavaMethod method, int operand, String bound) {
      boolean self = operand == 0 && !method.is(ACC_STATIC);
      String narrowed =
          narrower(
              self
                  ? method.owner().name()
                  : Type.getArgumentTypes(method.descriptor())[
                      operand - (method.is(ACC_STATIC) ? 0 : 1)]
                      .getInternalName(),
              bound);
      if (self || reach.hasUnseenCallers(method)) {
        lose(narrowed);
      } else if (asked.add(List.of(method, operand, narrowed))) {
        for (Site site : calls.using(method.name())) {
          for (Use use : site.uses()) {
            if (!use.isField()
                && use.descriptor().equals(method.descriptor())
                && calls.targets(use).contains(method)) {
              operand(site, Calls.operandCount(use) - 1 - operand, narrowed);
            }
          }
        }
      }
    }

    /** {@code at} is the call's instruction, if there is one. */
    void result(Use call, @Nullable Site at, String bound) {
      String narrowed = narrower(Type.getReturnType(call.descriptor()).getInternalName(), bound);
      List<JavaMethod> targets = calls.targets(call);
      // A proxy's method has no code.
      if (calls.mayRunUnseenCode(call)
          || targets.stream().anyMatch(target -> target.sites().isEmpty())) {
        if (at == null) {
          lose(narrowed);
        } else {
          open.add(narrowed);
          makers.add(at);
        }
        return;
      }
      for (JavaMethod target : targets) {
        if (asked.add(List.of(target, narrowed))) {
          target.sites().stream()
              .filter(site -> site.instruction().getOpcode() == Opcodes.ARETURN)
              .forEach(site -> operand(site, 0, narrowed));
        }
      }
    }

    void field(Use read, String bound) {
      String narrowed = narrower(Type.getType(read.descriptor()).getInternalName(), bound);
      JavaClass owner = program.fieldOwner(read.owner(), read.name());
      if (owner == null
          || !owner.isInput()
          || reflectionSetsFields()
          || isFilledElsewhere(owner, read)
          || (reach.hasUnknownCode() && isOpenToAll(owner, read))) {
        lose(narrowed);
      } else if (asked.add(List.of(owner, read.name(), narrowed))) {
        for (Site site : calls.using(read.name())) {
          for (Use use : site.uses()) {
            if ((use.opcode() == PUTFIELD || use.opcode() == PUTSTATIC)
                && owner.equals(program.fieldOwner(use.owner(), use.name()))) {
              operand(site, 0, narrowed);
            }
          }
        }
      }
    }

    /** An enum's constants and a constant string are set where no instruction shows it. */
    private boolean isFilledElsewhere(JavaClass owner, Use read) {
      return owner.isEnum()
          || requireNonNull(owner.field(read.name())).value != null
          || (read.hasReceiver()
              && reach.instancesOf(owner.name()).stream()
                  .map(JavaClass::name)
                  .anyMatch(filledElsewhere));
    }

    private static boolean isOpenToAll(JavaClass owner, Use read) {
      int access = requireNonNull(owner.field(read.name())).access;
      return (access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) != 0
          && (access & Opcodes.ACC_FINAL) == 0;
    }

    private void operand(Site site, int depth, String bound) {
      if (site.instruction() instanceof InvokeDynamicInsnNode
          || site.instruction() instanceof LdcInsnNode) {
        // A method reference or lambda body: whoever calls it picks the arguments.
        lose(bound);
      } else {
        todo.add(
            () ->
                operands
                    .sources(site, depth)
                    .forEach(
                        source -> source(new Site(site.method(), site.body(), source), bound)));
      }
    }

    private void source(Site at, String bound) {
      switch (at.instruction()) {
        case Operands.Parameter parameter ->
            parameter(at.method(), parameter.operandOf(at.method()), bound);
        case TypeInsnNode type when type.getOpcode() == NEW -> made(at, type.desc, bound);
        case TypeInsnNode type when type.getOpcode() == ANEWARRAY ->
            made(at, "[" + Type.getObjectType(type.desc).getDescriptor(), bound);
        case TypeInsnNode cast -> {
          if (asked.add(List.of(cast, bound))) {
            operand(at, 0, narrower(cast.desc, bound));
          }
        }
        case org.objectweb.asm.tree.IntInsnNode array ->
            made(at, Instructions.primitiveArray(array), bound);
        case MultiANewArrayInsnNode array -> made(at, array.desc, bound);
        case LdcInsnNode load when load.cst instanceof String ->
            made(at, "java/lang/String", bound);
        case LdcInsnNode load when load.cst instanceof Type -> made(at, "java/lang/Class", bound);
        case InvokeDynamicInsnNode dynamic ->
            lose(narrower(Type.getReturnType(dynamic.desc).getInternalName(), bound));
        case MethodInsnNode _ -> result(at.uses().getFirst(), at, bound);
        case FieldInsnNode _ -> field(at.uses().getFirst(), bound);
        case AbstractInsnNode other -> {
          if (other.getOpcode() != ACONST_NULL) {
            lose(bound);
          }
        }
      }
    }

    private void made(Site at, String name, String bound) {
      if (program.isSubtype(name, bound)) {
        exact.add(name);
        makers.add(at);
      }
    }

    private String narrower(String type, String bound) {
      return program.isSubtype(type, bound) ? type : bound;
    }
  }
}
