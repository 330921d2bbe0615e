package dev.cleave.partition.check;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.ProxyShape;
import dev.cleave.partition.reach.Operands;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A proxy has the fields of its neutral superclasses, but they are empty: the state is across the
 * wall. Code must not read them, directly or through a method that the proxy cannot override.
 */
final class InheritedState {
  private final Plan plan;
  private final Side side;
  private final Program program;
  private final Diagnostics diagnostics;
  private final Operands operands = new Operands();

  private InheritedState(Plan plan, Side side, Diagnostics diagnostics) {
    this.plan = plan;
    this.side = side;
    this.program = plan.reach(side).program();
    this.diagnostics = diagnostics;
  }

  static void check(Plan plan, Side side, Diagnostics diagnostics) {
    InheritedState check = new InheritedState(plan, side, diagnostics);
    List<JavaClass> heirs =
        plan.proxiesOn(side).stream()
            .map(ProxyShape::skeleton)
            .filter(
                proxy -> !proxy.isEnum() && plan.reach(side).instances().containsKey(proxy.name()))
            .filter(
                proxy ->
                    check
                        .neutralAncestors(proxy)
                        .anyMatch(type -> !type.instanceFields().isEmpty()))
            .toList();
    if (!heirs.isEmpty()) {
      for (Site site : plan.sites(side)) {
        site.uses().stream()
            .filter(Use::hasReceiver)
            .forEach(use -> heirs.forEach(heir -> check.checkUse(site, use, heir)));
      }
      heirs.forEach(check::checkUnseenCalls);
    }
  }

  private Stream<JavaClass> neutralAncestors(JavaClass proxy) {
    return program.lineage(proxy).stream().filter(plan.classification()::isNeutral);
  }

  private void checkUse(Site site, Use use, JavaClass heir) {
    if (use.name().equals("<init>") || !program.isSubtype(heir.name(), use.owner())) {
      return;
    }
    Optional<String> field = touched(use, heir, new HashSet<>());
    if (field.isEmpty() || operands.isOnThis(site)) {
      return;
    }
    String word = Classification.word(side.other());
    String cause =
        Checks.codeOn(side)
            + (use.isField()
                ? " touches "
                : " calls " + use + ", which a proxy cannot override and which touches ")
            + field.get()
            + ", a field that the "
            + word
            + " "
            + heir
            + " inherits and keeps "
            + Checks.on(side.other());
    String fix =
        "Give "
            + heir
            + " a method of its own that does this, or hold the superclass's object in a field.";
    if (plan.reach(side).instancesOf(use.owner()).stream()
        .allMatch(type -> plan.classification().isProxyOn(side, type.name()))) {
      diagnostics.error(site.place(), cause, fix);
    } else if (plan.classification().isApplication(site.method().owner())
        && !use.owner().equals(Program.OBJECT)) {
      diagnostics.warn(site.place(), "if this object is " + word + ", " + cause, fix);
    }
  }

  /** The JDK may call a final {@code toString} or {@code hashCode} where no site shows it. */
  private void checkUnseenCalls(JavaClass heir) {
    for (JavaMethod method :
        neutralAncestors(heir)
            .filter(plan.classification()::isApplication)
            .flatMap(type -> type.methods().stream())
            .toList()) {
      if (method.is(ACC_FINAL)
          && program.ancestors(heir.name()).stream()
              .anyMatch(type -> type.isJdk() && type.method(method.signature()) != null)) {
        touched(
                new Use(INVOKEVIRTUAL, heir.name(), method.name(), method.descriptor()),
                heir,
                new HashSet<>())
            .ifPresent(
                field ->
                    diagnostics.warn(
                        method.place(),
                        "the JDK may call this final method on the proxy of "
                            + heir
                            + ", in which "
                            + field
                            + " is empty",
                        "Remove final, so that the proxy can forward the call."));
      }
    }
  }

  /** The inherited field that a use reaches on a proxy, without passing a forwarded method. */
  private Optional<String> touched(Use use, JavaClass heir, Set<JavaMethod> seen) {
    if (use.isField()) {
      return Optional.ofNullable(program.fieldOwner(use.owner(), use.name()))
          .map(owner -> owner + "." + use.name());
    }
    JavaMethod method = program.resolve(use.owner(), use.signature());
    if (method != null && use.isVirtualCall() && method.isVirtual()) {
      method = program.select(heir, use.signature());
    }
    if (method == null || !plan.classification().isNeutral(method.owner()) || !seen.add(method)) {
      return Optional.empty();
    }
    return method.sites().stream()
        .flatMap(
            site ->
                site.uses().stream()
                    .filter(inner -> inner.hasReceiver() && operands.isOnThis(site)))
        .flatMap(inner -> touched(inner, heir, seen).stream())
        .findFirst();
  }
}
