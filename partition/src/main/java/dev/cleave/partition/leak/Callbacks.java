package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;

/** The JDK calling the program's code. */
final class Callbacks {
  private static final List<String> CONTAINERS =
      List.of(
          "java/lang/Iterable",
          "java/util/Iterator",
          "java/util/Spliterator",
          "java/util/Enumeration",
          "java/util/stream/BaseStream");

  private static final Pattern SIZES =
      Pattern.compile("(size|isEmpty|hasNext|length|available|skip|read(?=\\(\\[))\\(.*");

  private final Analysis analysis;
  private final Graph graph;
  private final Program program;
  private final Map<JavaClass, List<JavaMethod>> overrides = new HashMap<>();

  Callbacks(Analysis analysis) {
    this.analysis = analysis;
    graph = analysis.graph;
    program = analysis.program;
  }

  /** Whether the JDK can get more out of it than its text and hash. */
  boolean exist(Thing thing) {
    return thing.kind instanceof Thing.Lambda
        || thing.kind instanceof Thing.Hosted
        || (thing.kind instanceof Thing.Instance(JavaClass type) && !overrides(type).isEmpty());
  }

  /** Those of a cell's things for which that holds. */
  Cell withCode(Cell things) {
    Cell chosen = new Cell();
    graph.forEach(
        things,
        thing -> {
          if (exist(thing)) {
            graph.add(chosen, thing);
          }
        });
    return chosen;
  }

  /** The JDK's declarations, other than {@code Object}'s, for which the class has its own code. */
  private List<JavaMethod> overrides(JavaClass type) {
    return overrides.computeIfAbsent(
        type,
        _ -> {
          Map<String, JavaMethod> found = new LinkedHashMap<>();
          for (JavaClass ancestor : program.ancestors(type.name())) {
            for (JavaMethod declared :
                analysis.rules.isOpaque(ancestor) ? ancestor.methods() : List.<JavaMethod>of()) {
              if (declared.isVirtual() && !isObjects(declared)) {
                JavaMethod own = program.select(type, declared.signature());
                if (own != null && !analysis.rules.isOpaque(own.owner())) {
                  found.putIfAbsent(declared.signature(), declared);
                }
              }
            }
          }
          return List.copyOf(found.values());
        });
  }

  private boolean isObjects(JavaMethod method) {
    return program.get(Program.OBJECT).method(method.signature()) != null;
  }

  /**
   * The JDK uses the thing in ways that no rule spells out. So what the JDK gives it goes to each
   * method that the JDK knows, and what those give back is what the JDK reads from it.
   */
  void expose(Thing thing) {
    if (thing.kind instanceof Thing.Instance(JavaClass type)) {
      for (JavaMethod method : overrides(type)) {
        expose(thing, new Use(INVOKEVIRTUAL, type.name(), method.name(), method.descriptor()));
      }
    } else {
      analysis.rules.function(thing.type).ifPresent(use -> expose(thing, use));
    }
  }

  private void expose(Thing thing, Use use) {
    Heap heap = analysis.heap;
    Cell contents = heap.slot(thing, Thing.ELEMENTS);
    List<Cell> operands = new ArrayList<>(List.of(graph.holding(thing)));
    Cell answers = new Cell();
    for (Type type : Type.getArgumentTypes(use.descriptor())) {
      boolean isSize = type.equals(Type.INT_TYPE) && use.descriptor().contains("[");
      Cell operand = isSize ? graph.none : graph.copy(contents);
      if (analysis.rules.holdsThings(type) && !type.getInternalName().equals(Program.OBJECT)) {
        // The JDK's own buffer or consumer, which the method may read or fill.
        Thing buffer = heap.make(type.getInternalName(), false, thing.site);
        graph.add(operand, buffer);
        graph.flow(contents, heap.slot(buffer, Thing.ELEMENTS), Carry.MARKS);
        graph.flow(heap.slot(buffer, Thing.ELEMENTS), answers, Carry.ALL);
        graph.flow(heap.slot(buffer, Thing.KEYS), answers, Carry.ALL);
      }
      operands.add(operand);
    }
    Invocation call = Invocation.unseen(thing.site, operands, thing.failures);
    analysis.calls.invoke(use, call);
    Type result = Type.getReturnType(use.descriptor());
    if (TypeUse.isReference(result)
        && CONTAINERS.stream()
            .anyMatch(type -> program.isSubtype(result.getInternalName(), type))) {
      Cell elements = new Cell();
      heap.load(call.result, Thing.ELEMENTS, elements, null);
      graph.flow(elements, answers, Carry.ALL);
      if (use.name().equals("entrySet")) {
        heap.load(elements, Thing.ELEMENTS, answers, null);
        heap.load(elements, Thing.KEYS, answers, null);
      }
    } else if (!SIZES.matcher(use.signature()).matches()) {
      graph.flow(call.result, answers, Carry.ALL);
    }
    graph.flow(answers, contents, Carry.ALL);
    analysis.slicer.noteAnswer(answers);
  }
}
