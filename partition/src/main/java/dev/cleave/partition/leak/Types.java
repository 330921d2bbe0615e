package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;

import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Which things fit a declared type. */
final class Types {
  private final Analysis analysis;
  private final Program program;

  Types(Analysis analysis) {
    this.analysis = analysis;
    program = analysis.program;
  }

  boolean mayBe(Thing thing, String type) {
    if (program.isSubtype(thing.type, type)) {
      return true;
    }
    return switch (thing.kind) {
      case Thing.Instance _, Thing.Hosted _, Thing.Member _ -> false;
      case Thing.Lambda lambda -> lambda.hasMarkers() && isInterface(type);
      case Thing.Array _ -> thing.type.startsWith("[L") && program.isSubtype(type, thing.type);
      case Thing.Opaque(boolean exact) -> !exact && overlaps(thing.type, type);
      case Thing.Outlet _ -> overlaps(thing.type, type);
      case Thing.Wild _ -> isInterface(type) || overlaps(thing.type, type);
    };
  }

  private boolean overlaps(String bound, String type) {
    JavaClass target = program.find(type);
    if (target != null && (!analysis.rules.isOpaque(target) || analysis.rules.isValue(type))) {
      return false;
    }
    return program.isSubtype(type, bound)
        || (target != null
            && (isInterface(type) ? !isFinal(bound) : isInterface(bound) && !isFinal(type)));
  }

  private boolean isInterface(String type) {
    JavaClass found = program.find(type);
    return found != null && found.is(ACC_INTERFACE);
  }

  private boolean isFinal(String type) {
    JavaClass found = program.find(type);
    return found != null && found.is(ACC_FINAL);
  }

  /** A cell's marks, and those of its things that are arrays or the JDK's. */
  Cell ofJdk(Cell things) {
    Cell chosen = new Cell();
    analysis.graph.flow(things, chosen, Carry.MARKS);
    analysis.graph.forEach(
        things,
        thing -> {
          if (!thing.mayHaveCode()) {
            analysis.graph.add(chosen, thing);
          }
        });
    return chosen;
  }

  void cast(Cell from, Cell to, Type type, @Nullable Note note) {
    if (TypeUse.isReference(type)) {
      cast(from, to, type.getInternalName(), note);
    } else {
      analysis.graph.flow(from, to, Carry.MARKS, note);
    }
  }

  void cast(Cell from, Cell to, String type, @Nullable Note note) {
    Graph graph = analysis.graph;
    boolean open = type.equals(Program.OBJECT);
    graph.flow(from, to, open ? Carry.ALL : Carry.MARKS, note);
    if (!open) {
      boolean value = analysis.rules.isValue(type);
      graph.forEach(
          from,
          thing -> {
            if (mayBe(thing, type)) {
              graph.add(to, thing);
            } else if (value && isVague(thing)) {
              graph.flow(analysis.heap.slot(thing, Thing.ELEMENTS), to, Carry.MARKS, note);
            }
            if (thing.kind instanceof Thing.Wild) {
              analysis.reflection.conjure(thing, type, to);
            }
          });
    }
  }

  /** Whether it may turn out to be a value. */
  private static boolean isVague(Thing thing) {
    return thing.type.equals(Program.OBJECT) && !thing.kind.equals(new Thing.Opaque(true));
  }
}
