package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;

import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The marks that show when an object is printed, compared, serialized or sent to the host. */
final class Views {
  private enum View {
    TEXT,
    EQUALITY,
    WHOLE,
    CROSSING
  }

  private static final String TO_STRING = "toString()Ljava/lang/String;";
  private static final String HASH_CODE = "hashCode()I";

  private final Analysis analysis;
  private final Graph graph;
  private final Map<View, Map<Thing, Cell>> known = new EnumMap<>(View.class);

  Views(Analysis analysis) {
    this.analysis = analysis;
    graph = analysis.graph;
  }

  /** What {@code toString} says, and what the JDK's objects hold at any depth. */
  Cell text(Cell value) {
    return of(View.TEXT, value);
  }

  /** What {@code equals}, {@code hashCode} and {@code compareTo} go by. */
  Cell equality(Cell value) {
    return of(View.EQUALITY, value);
  }

  /** Every field at any depth. */
  Cell whole(Cell value) {
    return of(View.WHOLE, value);
  }

  /** What the host gets a copy of. From now on it holds the objects that cross by reference. */
  Cell crossing(Cell value) {
    return of(View.CROSSING, value);
  }

  private Cell of(View view, Cell value) {
    if (value.equals(graph.none)) {
      return value;
    }
    Cell seen = new Cell();
    gather(view, value, seen);
    return seen;
  }

  private void gather(View view, Cell value, Cell into) {
    graph.flow(value, into, Carry.MARKS);
    graph.forEach(value, thing -> graph.flow(of(view, thing), into, Carry.MARKS));
  }

  private Cell of(View view, Thing thing) {
    Map<Thing, Cell> cells = known.computeIfAbsent(view, _ -> new HashMap<>());
    Cell cell = cells.get(thing);
    if (cell == null) {
      cell = new Cell();
      cells.put(thing, cell);
      if (isSeenWhole(view, thing, cell)) {
        Cell into = cell;
        boolean fields = view == View.WHOLE || view == View.CROSSING;
        analysis.heap.forEachSlot(
            thing,
            (name, slot) -> {
              if (fields || name.equals(Thing.ELEMENTS) || name.equals(Thing.KEYS)) {
                gather(view, slot, into);
                noteHidden(view, thing, slot, into);
              }
            });
      }
    }
    return cell;
  }

  /** At run time nothing can look into most of the JDK's objects, to find the labels of others. */
  private void noteHidden(View view, Thing holder, Cell slot, Cell into) {
    if (analysis.slicer.isOn() && view != View.CROSSING && !analysis.rules.isOpen(holder.type)) {
      Cell hidden = new Cell();
      graph.forEach(
          slot,
          thing -> {
            if (!thing.equals(holder)) {
              graph.flow(of(view, thing), hidden, Carry.MARKS);
            }
          });
      graph.flow(hidden, into, Carry.MARKS);
      analysis.slicer.noteAnswer(hidden);
    }
  }

  /** If not, this adds what shows instead. */
  private boolean isSeenWhole(View view, Thing thing, Cell into) {
    if (view == View.CROSSING) {
      return analysis.wall.isCopied(thing);
    } else if (thing.kind instanceof Thing.Lambda lambda) {
      if (view == View.WHOLE) {
        lambda.captured().forEach(captured -> gather(view, captured, into));
      }
      return view == View.TEXT && printsItself(thing);
    }
    return view == View.WHOLE
        || !(thing.kind instanceof Thing.Instance(JavaClass type))
        || askOwnCode(view, thing, type, into);
  }

  /** Returns whether the JDK's code answers instead. */
  private boolean askOwnCode(View view, Thing thing, JavaClass type, Cell into) {
    if (view == View.EQUALITY) {
      ask(thing, type, EntryPoint.EQUALS, into);
      ask(thing, type, "compareTo(Ljava/lang/Object;)I", into);
      return !ask(thing, type, HASH_CODE, into) && hasJdkState(thing, type);
    } else if (printsItself(thing)) {
      ask(thing, type, TO_STRING, into);
      return true;
    } else if (ask(thing, type, TO_STRING, into)) {
      return false;
    }
    // Object's own text has the hash.
    ask(thing, type, HASH_CODE, into);
    return hasJdkState(thing, type);
  }

  /** Whether the JDK gets its text by other methods than {@code toString}. */
  private boolean printsItself(Thing thing) {
    boolean prints =
        Stream.of("java/lang/CharSequence", "java/util/Formattable")
            .anyMatch(type -> analysis.program.isSubtype(thing.type, type));
    if (prints) {
      analysis.heap.slot(thing, Thing.ELEMENTS);
    }
    return prints;
  }

  private boolean hasJdkState(Thing thing, JavaClass type) {
    String root = analysis.program.jdkRoot(type).name();
    if (root.matches("java/lang/(Object|Record|Enum)")) {
      return false;
    }
    analysis.heap.slot(thing, Thing.ELEMENTS);
    return true;
  }

  /** Returns whether the class has a method of its own for it. */
  private boolean ask(Thing thing, JavaClass type, String signature, Cell into) {
    JavaMethod method = analysis.program.select(type, signature);
    if (method == null || analysis.rules.isOpaque(method.owner()) || method.is(ACC_ABSTRACT)) {
      return false;
    }
    Cell self = graph.holding(thing);
    List<Cell> operands = signature.contains("()") ? List.of(self) : List.of(self, self);
    Invocation call = Invocation.unseen(thing.site, operands, thing.failures);
    analysis.calls.enter(method, thing, call);
    graph.flow(call.result, into, Carry.MARKS);
    analysis.slicer.noteAnswer(call.result);
    return true;
  }
}
