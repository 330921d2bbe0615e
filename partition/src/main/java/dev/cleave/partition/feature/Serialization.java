package dev.cleave.partition.feature;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Java serialization calls private methods by name, fills fields, and runs a constructor of its own
 * choosing.
 */
final class Serialization implements Feature {
  private final Analysis analysis;
  private final TypeNode serializable;
  private @Nullable Point cause;

  Serialization(Analysis analysis) {
    this.analysis = analysis;
    serializable = analysis.types.named("java/io/Serializable");
  }

  @Override
  public void onReached(JavaMethod method) {
    if (cause == null
        && method.owner().name().equals("java/io/ObjectStreamClass")
        && method.name().equals("lookup")) {
      Point at = analysis.onBehalfOf(method, "for serialization");
      cause = at;
      analysis.classes.instancesOf(serializable).forEach(type -> keepHooks(type, at));
    }
  }

  @Override
  public void onNeed(TypeNode type, JavaClass declaration, Need level, Point at) {
    if (cause != null && level == Need.INSTANCES && type.isSubtypeOf(serializable)) {
      keepHooks(type, cause);
    }
  }

  private void keepHooks(TypeNode type, Point at) {
    for (JavaClass ancestor :
        type.isGenerated()
            ? List.<JavaClass>of()
            : analysis.program.lineage(requireNonNull(type.declaration))) {
      if (!analysis.firstTime(List.of(Serialization.class, ancestor))) {
        continue;
      }
      boolean hasState = analysis.program.isSubtype(ancestor.name(), serializable.name);
      analysis.fields.open(
          ancestor,
          name ->
              (requireNonNull(ancestor.field(name)).access & (ACC_STATIC | ACC_TRANSIENT)) == 0);
      ancestor
          .header()
          .fields
          .forEach(field -> analysis.classes.mention(Type.getType(field.desc), at));
      for (JavaMethod method : ancestor.methods()) {
        boolean constructs =
            method.isConstructor()
                && (ancestor.isRecord()
                    || (method.descriptor().equals("()V")
                        && (!hasState
                            || analysis.program.isSubtype(
                                ancestor.name(), "java/io/Externalizable"))));
        if (constructs
            || dev.cleave.partition.reach.Serialization.HOOKS.contains(method.name())
            || (ancestor.isRecord() && ancestor.field(method.name()) != null)) {
          analysis.invokeExactly(method, at);
        }
      }
    }
  }
}
