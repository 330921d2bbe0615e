package dev.cleave.partition.check;

import dev.cleave.boundary.Side;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.ProxyShape;
import dev.cleave.partition.reach.Operands;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.reach.Reflection;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import dev.cleave.partition.shred.Resources;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Warns where code inside needs a class, member or resource that the image may not have. */
final class Loading {
  private static final String KEEP = "List the classes that it may need under keep in cleave.toml.";

  private Loading() {}

  static void check(Plan plan, Diagnostics diagnostics) {
    Reach inside = plan.enclave();
    inside
        .mentioned()
        .forEach(
            (name, reason) ->
                reason
                    .instruction()
                    .filter(
                        site ->
                            inside.program().find(name) == null
                                && plan.classification().isApplication(site.method().owner()))
                    .ifPresent(
                        site ->
                            diagnostics.warn(
                                site.place(),
                                "this needs "
                                    + name.replace('/', '.')
                                    + " in the enclave, and that class is in none of the jars",
                                "Add its jar with --classpath.")));
    Operands operands = new Operands();
    Set<Origin> libraries = new HashSet<>();
    for (Site site : inside.sites(JavaClass::isInput)) {
      JavaClass owner = site.method().owner();
      boolean own = plan.classification().isApplication(owner);
      if (!(site.instruction() instanceof MethodInsnNode)) {
        continue;
      }
      Use use = site.uses().getFirst();
      if (isUnresolved(use, site, operands)
          && plan.kept().isEmpty()
          && (own || libraries.add(owner.origin()))) {
        diagnostics.warn(
            Checks.placeInApplication(plan, site),
            (own ? "this uses " + use : "this can lead to " + use + " at " + site.place())
                + ", and the build cannot tell on what; the enclave has only the code that is"
                + " called directly",
            KEEP);
      } else if (own
          && Resources.isLookup(use)
          && operands.constants(site, 0, String.class).isEmpty()) {
        diagnostics.warn(
            site.place(),
            "this reads a resource whose name is computed; the enclave has only those named by a"
                + " constant",
            "List the others under resources in cleave.toml.");
      }
    }
    for (ProxyShape proxy : plan.proxiesOn(Side.HOST)) {
      JavaClass type = proxy.original();
      if (type.versions().size() > 1) {
        diagnostics.warn(
            type.place(),
            "this class has several versions in a multi-release jar, and the enclave runs the"
                + " newest, whatever the host's JDK",
            "Make sure that the versions behave alike.");
      }
    }
  }

  private static boolean isUnresolved(Use use, Site site, Operands operands) {
    if (Reflection.loadsByName(use) || Reflection.loadsService(use)) {
      return operands.constants(site, 0, Object.class).isEmpty();
    }
    return Reflection.looksUpMember(use)
        && !operands.sources(site, Type.getArgumentCount(use.descriptor())).stream()
            .allMatch(
                source ->
                    source instanceof LdcInsnNode
                        || (source instanceof MethodInsnNode call && call.name.equals("forName")));
  }
}
