package dev.cleave.partition.reach;

import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import dev.cleave.partition.shred.Resources;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the reflective calls whose targets the build cannot tell. */
public final class Unresolved {
  private final Operands operands = new Operands();

  public boolean isAt(Site site) {
    if (!(site.instruction() instanceof MethodInsnNode)) {
      return false;
    }
    Use use = site.uses().getFirst();
    if (Reflection.loadsByName(use) || Reflection.loadsService(use)) {
      return operands.constants(site, 0, Object.class).isEmpty();
    }
    // Of a class of the program that it can name, the build keeps every member.
    boolean computedName =
        use.name().matches("get(Declared)?Method")
            && Reflection.looksUpMember(use)
            && operands.constants(site, 0, String.class).isEmpty();
    Set<AbstractInsnNode> classes =
        Reflection.looksUpMember(use)
            ? operands.sources(site, Type.getArgumentCount(use.descriptor()))
            : use.owner().equals("java/lang/invoke/MethodHandles$Lookup")
                    && use.name().matches("find(Static|Virtual|Special|Constructor)")
                ? operands.argument(site, 0)
                : Set.of();
    return !classes.stream()
        .allMatch(
            source ->
                (source instanceof LdcInsnNode load
                        && !(computedName && load.cst.toString().matches("Ljavax?/.*")))
                    || (source instanceof MethodInsnNode call && call.name.equals("forName")));
  }

  /** Whether it may find methods, and not only a class, its fields or its constructors. */
  public boolean mayFindMethods(Site site) {
    // A store asks for a record's components only to find its constructor, and a script's engine is
    // kept whole.
    if (!(site.instruction() instanceof MethodInsnNode call)
        || site.method().owner().isCleaveLibrary()) {
      return false;
    }
    boolean byName = call.name.matches("get(Declared)?Method");
    return call.owner.startsWith("java/beans/")
        || (call.name.matches("get(Declared)?Methods?|getRecordComponents|findVirtual")
            && call.owner.matches("java/lang/(Class|invoke/MethodHandles\\$Lookup)")
            && (!byName
                || operands
                    .constants(site, 0, String.class)
                    .map(names -> names.stream().anyMatch(name -> name.matches("(get|set|is).+")))
                    .orElse(true)));
  }

  /** Also where the JDK reflects on the program's behalf, or a resource's name is computed. */
  public boolean mayFindAnything(Site site) {
    return isAt(site)
        || (site.instruction() instanceof MethodInsnNode call
            && (call.owner.matches("java/(io/Object(In|Out)putStream|beans/.*)")
                || (Resources.isLookup(site.uses().getFirst())
                    && operands.constants(site, 0, String.class).isEmpty())));
  }
}
