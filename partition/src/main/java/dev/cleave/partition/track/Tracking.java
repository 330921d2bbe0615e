package dev.cleave.partition.track;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.Side;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.leak.Slice;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** The instrumented classes of a {@link Slice}. */
public final class Tracking {
  private Tracking() {}

  /** By name. */
  public static SortedMap<String, JavaClass> instrument(Slice slice, Plan plan) {
    Program program = plan.enclave().program();
    SortedMap<String, JavaClass> changed = new TreeMap<>();
    slice.duties().keySet().stream()
        .map(JavaMethod::owner)
        .filter(type -> !plan.classification().isProxyOn(Side.ENCLAVE, type.name()))
        .distinct()
        .sorted(Comparator.comparing(JavaClass::name))
        .forEach(type -> changed.put(type.name(), instrument(slice, program, type)));
    return changed;
  }

  static JavaClass instrument(Slice slice, Program program, JavaClass type) {
    ClassNode node = new ClassNode();
    new ClassReader(type.bytes()).accept(node, ClassReader.EXPAND_FRAMES);
    try {
      for (MethodNode method : node.methods) {
        JavaMethod declared = requireNonNull(type.method(method.name + method.desc));
        if (slice.duties().containsKey(declared)) {
          new MethodTracker(slice, program, declared, method).instrument();
        }
      }
      return type.rewritten(node);
    } catch (AnalyzerException e) {
      throw new BuildFailure(type.place(), "this class's code is not valid", "Compile it again.");
    } catch (org.objectweb.asm.MethodTooLargeException e) {
      throw new BuildFailure(
          type + "#" + e.getMethodName(),
          "this method is too large to track secrets in",
          "Split it, or build with flows = \"explicit\" and remove the leaks that pass through"
              + " it.");
    }
  }

  /** What tells a method that the pending tags are for it. It is never 0. */
  public static int callee(String signature) {
    return signature.hashCode() | 1;
  }

  /** Each as {@code class.field}, between semicolons. */
  static String markedFields(Slice slice, Program program) {
    return between(
        program.classes().stream()
            .flatMap(
                type ->
                    type.header().fields.stream()
                        .filter(field -> slice.marks().hasField(type, field.name))
                        .map(field -> type + "." + field.name)));
  }

  /** The classes that can cross to the host and have a marked field, between semicolons. */
  public static String markedClasses(Slice slice, Plan plan) {
    Program program = plan.enclave().program();
    return between(
        plan.outward().classes().stream()
            .flatMap(
                name -> name.startsWith("[") ? Stream.empty() : program.ancestors(name).stream())
            .filter(type -> plan.classification().isNeutral(type))
            .filter(
                type ->
                    type.instanceFields().stream()
                        .anyMatch(field -> slice.marks().hasField(type, field.name)))
            .map(JavaClass::toString));
  }

  private static String between(Stream<String> names) {
    String joined = names.distinct().sorted().collect(joining(";"));
    return joined.isEmpty() ? "" : ";" + joined + ";";
  }
}
