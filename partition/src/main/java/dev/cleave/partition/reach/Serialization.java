package dev.cleave.partition.reach;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Java serialization calls private methods by name, and a constructor of its own choosing. */
public final class Serialization implements Model {
  public static final Set<String> HOOKS =
      Set.of(
          "writeObject",
          "readObject",
          "readObjectNoData",
          "writeReplace",
          "readResolve",
          "$deserializeLambda$");

  private final List<JavaClass> waiting = new ArrayList<>();
  private @Nullable Reason used;

  @Override
  public void onSite(Solver solver, Site site) {
    if (used == null
        && site.instruction() instanceof MethodInsnNode call
        && call.owner.matches("java/io/Object(In|Out)putStream")) {
      Reason reason = new Reason.At(site);
      used = reason;
      waiting.forEach(type -> keepHooks(solver, type, reason));
    }
  }

  @Override
  public void onInstance(Solver solver, JavaClass type, Reason reason) {
    if (!solver.program().isSubtype(type.name(), "java/io/Serializable")) {
      return;
    }
    if (used == null) {
      waiting.add(type);
    } else {
      keepHooks(solver, type, used);
    }
  }

  private static void keepHooks(Solver solver, JavaClass type, Reason reason) {
    for (JavaClass ancestor : solver.program().lineage(type)) {
      ancestor.header().fields.forEach(field -> solver.mention(Type.getType(field.desc), reason));
      for (JavaMethod method : ancestor.methods()) {
        if (HOOKS.contains(method.name()) || method.signature().equals("<init>()V")) {
          solver.reach(method, reason);
        }
      }
    }
  }
}
