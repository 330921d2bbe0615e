package dev.cleave.partition.reach;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * The JDK finds an enum's constants by calling {@code values} reflectively, given only its class.
 */
final class Enums implements Model {
  @Override
  public void onSite(Solver solver, Site site) {
    if (site.instruction() instanceof LdcInsnNode load
        && load.cst instanceof Type literal
        && literal.getSort() == Type.OBJECT) {
      JavaClass type = solver.program().find(literal.getInternalName());
      if (type != null && type.isEnum()) {
        solver.initialize(type, new Reason.At(site));
      }
    }
  }

  @Override
  public void onInitialized(Solver solver, JavaClass type, Reason reason) {
    JavaMethod values = type.isEnum() ? type.method("values()[L" + type.name() + ";") : null;
    if (type.isEnum()) {
      solver.instantiate(type.name(), reason);
    }
    if (values != null) {
      solver.reach(values, reason);
    }
  }
}
