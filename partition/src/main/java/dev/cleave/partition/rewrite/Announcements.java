package dev.cleave.partition.rewrite;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.cleave.boundary.Side;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.reach.Operands;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A constructor may hand {@code this} across the wall before its caller has a handle for it. Such
 * constructors announce the object as soon as it exists, so that it never gets a second proxy.
 */
final class Announcements {
  private Announcements() {}

  static boolean isNeeded(Plan plan, EntryPoint entry) {
    Side caller = entry.owner().other();
    return entry.target().isConstructor()
        && plan.toward(caller).classes().contains(entry.holder().name())
        && !plan.servedBy(caller).isEmpty()
        && rewritable(plan, entry).stream()
            .flatMap(type -> type.methods().stream())
            .filter(JavaMethod::isConstructor)
            .anyMatch(Announcements::passesThis);
  }

  /** The classes in whose constructors a side's announced objects begin. */
  static SortedSet<String> announcers(Plan plan, Side side) {
    return plan.servedBy(side).stream()
        .filter(entry -> isNeeded(plan, entry))
        .map(entry -> rewritable(plan, entry).getLast().name())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The host's neutral classes stay as they are, in all their versions. */
  private static List<JavaClass> rewritable(Plan plan, EntryPoint entry) {
    return plan.forms().program().lineage(entry.holder()).stream()
        .filter(
            type ->
                type.isInput()
                    && (entry.owner() == Side.ENCLAVE || !plan.classification().isNeutral(type)))
        .toList();
  }

  private static boolean passesThis(JavaMethod constructor) {
    Operands operands = new Operands();
    List<Site> sites = constructor.sites();
    long loads =
        sites.stream()
            .filter(
                site ->
                    site.instruction() instanceof VarInsnNode load
                        && load.getOpcode() == ALOAD
                        && load.var == 0)
            .count();
    return loads
        > sites.stream()
            .filter(
                site ->
                    (site.instruction() instanceof FieldInsnNode || callsConstructor(site))
                        && operands.isOnThis(site))
            .count();
  }

  private static boolean callsConstructor(Site site) {
    return site.instruction() instanceof MethodInsnNode call && call.name.equals("<init>");
  }

  static JavaClass addTo(JavaClass type) {
    ClassNode node = type.copy();
    Operands operands = new Operands();
    for (MethodNode body : node.methods) {
      JavaMethod method = requireNonNull(type.method(body.name + body.desc));
      List<AbstractInsnNode> superCalls =
          Arrays.stream(body.instructions.toArray())
              .filter(at -> at instanceof MethodInsnNode call && call.owner.equals(node.superName))
              .filter(
                  at ->
                      callsConstructor(new Site(method, body, at))
                          && operands.isOnThis(new Site(method, body, at)))
              .toList();
      for (AbstractInsnNode superCall : superCalls) {
        body.instructions.insert(
            superCall,
            new MethodInsnNode(
                INVOKESTATIC,
                Link.TYPE.getInternalName(),
                Link.BORN.getName(),
                Link.BORN.getDescriptor()));
        body.instructions.insert(superCall, new VarInsnNode(ALOAD, 0));
      }
    }
    return type.rewritten(node);
  }
}
