package dev.cleave.partition.check;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.cleave.boundary.Side;
import dev.cleave.partition.crossing.Crossing;
import dev.cleave.partition.crossing.Expected;
import dev.cleave.partition.crossing.Facet;
import dev.cleave.partition.crossing.Form;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.reach.Operands;
import dev.cleave.partition.reach.Reason;
import dev.cleave.partition.reach.Writes;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Warns of code that relies on both sides sharing one object. */
final class Divergence {
  private static final Pattern VALUE =
      Pattern.compile(
          "java/(lang/(String|Boolean|Byte|Character|Short|Integer|Long|Float|Double)|(math|time)/\\w+|util/UUID)");

  private final Plan plan;
  private final Diagnostics diagnostics;
  private final Operands operands = new Operands();
  private final Map<Side, Writes> writes = new EnumMap<>(Side.class);

  private Divergence(Plan plan, Diagnostics diagnostics) {
    this.plan = plan;
    this.diagnostics = diagnostics;
  }

  static void check(Plan plan, Diagnostics diagnostics) {
    Divergence check = new Divergence(plan, diagnostics);
    plan.calls().forEach(check::writesToCopies);
    plan.calls().stream().filter(call -> call.target().owner().isInput()).forEach(check::keepsLock);
    plan.calls().forEach(check::remoteLock);
    check.sharedStatics();
    for (Side side : Side.values()) {
      plan.sites(side).stream()
          .filter(site -> plan.classification().isApplication(site.method().owner()))
          .forEach(site -> check.locksProxy(side, site));
    }
  }

  private Writes writesOn(Side side) {
    return writes.computeIfAbsent(
        side, _ -> new Writes(plan.reach(side), operands, plan.classification()::isNeutral));
  }

  private void writesToCopies(EntryPoint entry) {
    for (int i = 0;
        i < entry.parameters().size() && !entry.facet().filter(Facet::isAdapted).isPresent();
        i++) {
      EntryPoint.Parameter parameter = entry.parameters().get(i);
      if (parameter.inOut()
          || !parameter.expected().filter(place -> hasChangeableCopies(entry, place)).isPresent()) {
        continue;
      }
      int number = i + 1;
      int operand = entry.target().is(ACC_STATIC) ? i : i + 1;
      Stream.concat(
              writesOn(entry.owner()).by(entry.call(), operand).stream(), lambdaWrites(entry, i))
          .filter(site -> !site.method().owner().isCleaveLibrary())
          .findFirst()
          .ifPresent(
              site ->
                  diagnostics.warn(
                      site.place(),
                      (site.instruction() instanceof FieldInsnNode
                                  && plan.classification()
                                      .home(site.uses().getFirst().owner())
                                      .isPresent()
                              ? "this keeps, and other code changes, parameter "
                              : "this changes parameter ")
                          + number
                          + " of "
                          + entry.name()
                          + ", which is a copy, so the caller will not see it",
                      "Mark the parameter @InOut, or return the new value."));
    }
  }

  /**
   * The JDK's interfaces have lambdas all over a program, so only those count that visibly cross.
   */
  private Stream<Site> lambdaWrites(EntryPoint entry, int index) {
    Program program = plan.reach(entry.owner()).program();
    return (entry.facet().isPresent() ? plan.sites(entry.owner()) : List.<Site>of())
        .stream()
            .filter(
                site ->
                    site.instruction() instanceof InvokeDynamicInsnNode lambda
                        && lambda.name.equals(entry.target().name())
                        && program.isSubtype(
                            Type.getReturnType(lambda.desc).getInternalName(),
                            entry.holder().name()))
            .filter(site -> entry.holder().isInput() || crosses(site, entry, index))
            .filter(site -> writesOn(entry.owner()).byLambda(site, index));
  }

  private boolean crosses(Site lambda, EntryPoint entry, int index) {
    Object[] link = ((InvokeDynamicInsnNode) lambda.instruction()).bsmArgs;
    String takes = entry.parameters().get(index).expected().orElseThrow().type().name();
    if (link.length < 3
        || !(link[2] instanceof Type actual)
        || !actual.getArgumentTypes()[index].getInternalName().equals(takes)) {
      return false;
    }
    for (Site site : lambda.method().sites()) {
      int count =
          site.instruction() instanceof MethodInsnNode call
                  && plan.classification().isProxyOn(entry.owner(), call.owner)
              ? Type.getArgumentCount(call.desc)
              : site.instruction().getOpcode() == Opcodes.ARETURN
                      && !plan.classification().isNeutral(site.method().owner())
                  ? 1
                  : 0;
      if (IntStream.range(0, count)
          .anyMatch(depth -> operands.sources(site, depth).contains(lambda.instruction()))) {
        return true;
      }
    }
    return false;
  }

  private boolean hasChangeableCopies(EntryPoint entry, Expected place) {
    Crossing crossing = plan.toward(entry.owner());
    // A library that takes any object, as an event bus does, cannot name the parts of a record.
    boolean opaque =
        place.type().equals(TypeUse.OBJECT)
            && entry.holder().isInput()
            && !plan.classification().isApplication(entry.holder());
    return (opaque ? Set.of(place) : crossing.reachable(List.of(place)))
        .stream()
            .flatMap(part -> crossing.at(part).classes().keySet().stream())
            .anyMatch(this::isChangeableCopy);
  }

  private boolean isChangeableCopy(String name) {
    Form form = plan.forms().of(name);
    JavaClass type = plan.forms().program().find(name);
    return !(form instanceof Form.Reference
        || form instanceof Form.Live
        || (type != null && (type.isRecord() || type.isEnum()))
        || VALUE.matcher(name).matches());
  }

  /** A static that is set once, by its initializer, is the same on both sides. */
  private void sharedStatics() {
    Map<String, Site> onHost = staticUses(Side.HOST);
    Map<String, Site> inside = staticUses(Side.ENCLAVE);
    Set<String> shared = new HashSet<>(onHost.keySet());
    shared.retainAll(inside.keySet());
    for (Side side : shared.isEmpty() ? new Side[0] : Side.values()) {
      for (Site site : laterSites(side)) {
        for (String field :
            shared.stream().filter(name -> changes(side, site, name)).sorted().toList()) {
          shared.remove(field);
          diagnostics.warn(
              site.place(),
              "this changes the static "
                  + field
                  + ", which is also used "
                  + (side == Side.HOST ? "in the enclave" : "on the host")
                  + " at "
                  + requireNonNull((side == Side.HOST ? inside : onHost).get(field)).place()
                  + ", and each side has its own",
              "Mark its class @Trusted or @Untrusted, so that there is one, or pass the value.");
        }
      }
    }
  }

  private boolean changes(Side side, Site site, String field) {
    return site.instruction().getOpcode() == PUTSTATIC
        ? staticField(site.instruction()).equals(Optional.of(field))
        : writesOn(side).changes(site, source -> staticField(source).equals(Optional.of(field)));
  }

  private List<Site> laterSites(Side side) {
    return plan.sites(side).stream()
        .filter(site -> plan.classification().isApplication(site.method().owner()))
        .filter(
            site ->
                !(site.method().name().equals("<clinit>")
                    && plan.classification().isNeutral(site.method().owner())))
        .toList();
  }

  private Map<String, Site> staticUses(Side side) {
    Map<String, Site> uses = new HashMap<>();
    laterSites(side)
        .forEach(
            site ->
                staticField(site.instruction()).ifPresent(field -> uses.putIfAbsent(field, site)));
    return uses;
  }

  private Optional<String> staticField(AbstractInsnNode instruction) {
    JavaClass owner =
        instruction instanceof FieldInsnNode field && field.getOpcode() <= PUTSTATIC
            ? plan.forms().program().fieldOwner(field.owner, field.name)
            : null;
    return owner != null
            && plan.classification().isApplication(owner)
            && plan.classification().isNeutral(owner)
            && !isEmptyArray(owner, ((FieldInsnNode) instruction).name)
        ? Optional.of(owner + "." + ((FieldInsnNode) instruction).name)
        : Optional.empty();
  }

  /** Whether a static is final, and so has no element to change. */
  private static boolean isEmptyArray(JavaClass owner, String name) {
    FieldNode field = owner.field(name);
    JavaMethod initializer = owner.method("<clinit>()V");
    return field != null
        && field.desc.startsWith("[")
        && (field.access & Opcodes.ACC_FINAL) != 0
        && initializer != null
        && initializer.sites().stream()
            .map(Site::instruction)
            .filter(
                store ->
                    store instanceof FieldInsnNode put
                        && put.getOpcode() == PUTSTATIC
                        && put.name.equals(name))
            .map(AbstractInsnNode::getPrevious)
            .allMatch(
                made ->
                    (made.getOpcode() == Opcodes.NEWARRAY || made.getOpcode() == Opcodes.ANEWARRAY)
                        && made.getPrevious().getOpcode() == Opcodes.ICONST_0);
  }

  /** A lock belongs to a thread, and the next call may run on another. */
  private void keepsLock(EntryPoint entry) {
    List<Site> locks =
        entry.target().sites().stream()
            .filter(
                site ->
                    site.instruction() instanceof MethodInsnNode call
                        && call.owner.matches("java/util/concurrent/locks/(Reentrant.*)?Lock"))
            .toList();
    if (locks.stream().noneMatch(site -> site.uses().getFirst().name().equals("unlock"))) {
      locks.stream()
          .filter(site -> site.uses().getFirst().name().matches("lock.*|tryLock"))
          .findFirst()
          .ifPresent(
              site ->
                  diagnostics.warn(
                      site.place(),
                      "this lock is still held when "
                          + entry.name()
                          + " returns, and the call that unlocks it may run on another thread",
                      "Take a callback and run it under the lock, or use a Semaphore."));
    }
  }

  private void remoteLock(EntryPoint entry) {
    if (entry.holder().name().equals("java/util/concurrent/locks/Lock")
        && entry.target().name().equals("unlock")
        && entry.reason() instanceof Reason.At) {
      diagnostics.warn(
          entry.place(),
          "this may unlock a Lock across the wall, on another thread than the one that locked it",
          "Take a callback and run it under the lock, or use a Semaphore.");
    }
  }

  private void locksProxy(Side side, Site site) {
    int depth =
        switch (site.instruction()) {
          case MethodInsnNode call
              when call.name.matches("wait|notify|notifyAll") && call.getOpcode() != INVOKESTATIC ->
              Type.getArgumentCount(call.desc);
          case AbstractInsnNode other -> other.getOpcode() == Opcodes.MONITORENTER ? 0 : -1;
        };
    if (depth < 0) {
      return;
    }
    operands.sources(site, depth).stream()
        .flatMap(source -> Operands.typeOf(source, site.method()).stream())
        .filter(type -> plan.classification().isProxyOn(side, type))
        .sorted()
        .findFirst()
        .ifPresent(
            type ->
                diagnostics.warn(
                    site.place(),
                    "this locks, waits on or notifies the proxy of "
                        + type.replace('/', '.')
                        + ", whose real object has a lock of its own",
                    "Move the block into a synchronized method of that class."));
  }
}
