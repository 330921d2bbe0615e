package dev.cleave.partition.reach;

import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.hint.Hint;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/**
 * Applies hints and traces. A hint that waits for a method is left to the whole-program analysis.
 */
public final class Hinted implements Model {
  private final Map<Hint.When, List<Hint>> waiting;

  public Hinted(List<Hint> hints) {
    waiting =
        hints.stream()
            .collect(Collectors.groupingBy(Hint::when, LinkedHashMap::new, Collectors.toList()));
  }

  public void addRoots(Solver solver, Trace trace) {
    meet(solver, Hint.ALWAYS);
    waiting.keySet().stream()
        .filter(Hint.JdkClassMade.class::isInstance)
        .toList()
        .forEach(when -> meet(solver, when));
    Reason reason = new Reason.Root("a trace reached it");
    trace.classes(solver.program()).forEach(type -> solver.mention(type.name(), reason));
    for (JavaMethod method : trace.methods(solver.program())) {
      if (method.owner().isInput()) {
        if (method.owner().isConcrete() && !method.is(ACC_STATIC)) {
          solver.instantiate(method.owner().name(), reason);
        }
        solver.reach(method, reason);
      }
    }
  }

  @Override
  public void onInitialized(Solver solver, JavaClass type, Reason reason) {
    Hint.metBy(type).forEach(when -> meet(solver, when));
  }

  private void meet(Solver solver, Hint.When when) {
    for (Hint hint : Objects.requireNonNullElse(waiting.remove(when), List.<Hint>of())) {
      Reason reason = new Reason.Root(hint.why());
      solver.mention(Type.getObjectType(hint.className()), reason);
      JavaClass type = solver.program().find(hint.className());
      if (type == null || hint.need() == Need.NAME) {
        continue;
      }
      if (hint.need() == Need.INSTANCES) {
        solver.instantiate(type.name(), reason);
      }
      if (hint.need() != Need.MEMBERS) {
        solver.initialize(type, reason);
      }
      solver.keep(type, hint.methods(), reason);
    }
  }
}
