package dev.cleave.partition.check;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import dev.cleave.shield.Shield;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * Neither side's code may touch the fields of the other's classes, nor call members that are no
 * entries.
 */
final class ForeignState {
  private static final int SHORTEST_SECRET = 8;

  private ForeignState() {}

  static void check(Plan plan, Side side, Diagnostics diagnostics) {
    for (Site site : plan.sites(side)) {
      for (Use use : site.uses()) {
        touchedField(plan, side, use)
            .ifPresent(
                field ->
                    diagnostics.error(
                        site.place(),
                        Checks.codeOn(side)
                            + " touches the field "
                            + field
                            + ", which exists only "
                            + Checks.on(side.other()),
                        "Give the "
                            + Classification.word(side.other())
                            + " class a method that does this, or mark "
                            + site.method().owner()
                            + " "
                            + Classification.annotation(side.other())
                            + " too."));
      }
    }
    if (side == Side.HOST) {
      plan.host().program().classes().stream()
          .filter(
              type ->
                  plan.classification().isApplication(type)
                      && plan.classification().isNeutral(type)
                      && !plan.isOnlyInside(type))
          .filter(type -> type.outerName().isPresent())
          .flatMap(type -> type.methods().stream())
          .flatMap(method -> method.sites().stream())
          .forEach(site -> warnOfCopiedConstant(plan, site, diagnostics));
      warnOfUnreachedCallers(plan, diagnostics);
    }
  }

  private static Optional<String> touchedField(Plan plan, Side side, Use use) {
    Program program = plan.forms().program();
    if (!use.isField()) {
      // Before Java 11, nested classes reach private fields through synthetic accessors.
      boolean accessor =
          use.name().startsWith("access$") && plan.classification().isProxyOn(side, use.owner());
      JavaMethod method = accessor ? program.resolve(use.owner(), use.signature()) : null;
      return (method == null ? List.<Site>of() : method.sites())
          .stream()
              .flatMap(site -> site.uses().stream())
              .filter(Use::isField)
              .flatMap(field -> touchedField(plan, side, field).stream())
              .findFirst();
    }
    JavaClass owner = program.fieldOwner(use.owner(), use.name());
    boolean absent =
        owner != null
            && plan.classification().isProxyOn(side, owner.name())
            && plan.reach(side).program().get(owner.name()).field(use.name()) == null;
    return absent ? Optional.of(owner + "." + use.name()) : Optional.empty();
  }

  /**
   * The compiler copies a constant into each class that uses it, and a nested class may use private
   * ones.
   */
  private static void warnOfCopiedConstant(Plan plan, Site site, Diagnostics diagnostics) {
    JavaClass outer = plan.forms().program().find(site.method().owner().outerName().orElse(null));
    if (outer == null
        || !plan.classification().isTrusted(outer)
        || !(site.instruction() instanceof LdcInsnNode load)) {
      return;
    }
    for (FieldNode field : outer.header().fields) {
      if ((field.access & ACC_PRIVATE) != 0
          && load.cst instanceof String text
          && text.length() >= SHORTEST_SECRET
          && text.equals(field.value)) {
        diagnostics.warn(
            site.place(),
            "this is in host.jar, and holds a copy of the private constant "
                + outer
                + "."
                + field.name,
            "If the constant is secret, mark " + site.method().owner() + " @Trusted.");
      }
    }
  }

  /** Code that neither side reaches is dead, or is run by a framework that the build cannot see. */
  private static void warnOfUnreachedCallers(Plan plan, Diagnostics diagnostics) {
    Program onHost = plan.host().program();
    Set<String> inside =
        plan.enclave().methods().keySet().stream()
            .map(JavaMethod::toString)
            .collect(Collectors.toSet());
    onHost.classes().stream()
        .filter(
            type ->
                plan.classification().isApplication(type) && !plan.classification().isTrusted(type))
        .flatMap(type -> type.methods().stream())
        .filter(method -> !method.is(ACC_SYNTHETIC) || method.name().startsWith("lambda$"))
        .filter(
            method ->
                !plan.host().methods().containsKey(method) && !inside.contains(method.toString()))
        .flatMap(method -> method.sites().stream())
        .forEach(site -> site.uses().forEach(use -> warnOfUnreached(plan, site, use, diagnostics)));
  }

  private static void warnOfUnreached(Plan plan, Site site, Use use, Diagnostics diagnostics) {
    // A shield that is attached has all its entries, and another needs none.
    if (!plan.classification().isTrusted(use.owner())
        || site.method().owner().isCleaveLibrary()
        || plan.forms().program().get(use.owner()).hasAnnotation(Shield.class)) {
      return;
    }
    JavaMethod callee =
        use.isField() ? null : plan.host().program().resolve(use.owner(), use.signature());
    if (callee != null
        && plan.classification().isTrusted(callee.owner())
        && !plan.host().isLinked(callee)) {
      diagnostics.warn(
          site.place(),
          "nothing that the build can see runs this code, so "
              + callee
              + ", which it calls, is not an entry",
          "If a framework runs it, mark that member @Entry. If nothing does, there is nothing to"
              + " do.");
    } else {
      touchedField(plan, Side.HOST, use)
          .ifPresent(
              field ->
                  diagnostics.warn(
                      site.place(),
                      "nothing that the build can see runs this code; on the host it would fail,"
                          + " because "
                          + field
                          + " exists only in the enclave",
                      "If a framework runs it, give the trusted class a method that does this."));
    }
  }
}
