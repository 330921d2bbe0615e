package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.ACC_ENUM;

import dev.cleave.partition.leak.Findings.Way;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;

/** The things, and the cells for their fields and elements. */
final class Heap {
  /**
   * A field as an access links to it.
   *
   * @param owner null if it is in none of the jars
   */
  record Field(@Nullable JavaClass owner, String name, boolean isMarked, boolean isOpaque) {
    /** What the JDK keeps in fields is not told apart from the rest that it keeps. */
    String slot() {
      return isOpaque ? Thing.ELEMENTS : owner + "." + name;
    }
  }

  private final Analysis analysis;
  private final Graph graph;
  private final Map<List<String>, Field> fields = new HashMap<>();
  private final Map<Field, Cell> statics = new HashMap<>();
  private final Map<Thing, Thing> released = new HashMap<>();

  Heap(Analysis analysis) {
    this.analysis = analysis;
    graph = analysis.graph;
  }

  Thing make(String type, boolean exact, @Nullable Site site) {
    JavaClass found = type.startsWith("[") ? null : analysis.program.find(type);
    if (found == null || analysis.rules.isOpaque(found) || !exact) {
      return make(type, type.startsWith("[") ? new Thing.Array() : new Thing.Opaque(exact), site);
    }
    Thing thing = make(type, new Thing.Instance(found), site);
    for (Field field : instanceFields(found)) {
      if (field.isMarked()) {
        analysis.sources.markField(field, slot(thing, field.slot()));
      }
    }
    return thing;
  }

  Thing make(String type, Thing.Kind kind, @Nullable Site site) {
    return new Thing(type, kind, site, null);
  }

  Field field(String owner, String name) {
    return fields.computeIfAbsent(
        List.of(owner, name),
        _ -> {
          JavaClass declarer = analysis.program.fieldOwner(owner, name);
          return new Field(
              declarer,
              name,
              declarer != null && analysis.marks.hasField(declarer, name),
              declarer == null || analysis.rules.isOpaque(declarer));
        });
  }

  /** With the inherited ones, but for the JDK's. */
  List<Field> instanceFields(JavaClass type) {
    List<Field> all = new ArrayList<>();
    for (JavaClass owner : analysis.program.lineage(type)) {
      if (!analysis.rules.isOpaque(owner)) {
        owner.instanceFields().forEach(field -> all.add(field(owner.name(), field.name)));
      }
    }
    return all;
  }

  Cell staticField(Field field, Type type) {
    Cell cell = statics.get(field);
    if (cell == null) {
      cell = new Cell();
      statics.put(field, cell);
      JavaClass owner = field.owner();
      if (owner != null && !analysis.rules.isOpaque(owner)) {
        analysis.calls.initialize(owner.name());
      } else if (owner != null && analysis.rules.isOutput(owner.name(), field.name())) {
        graph.add(cell, outlet(type.getInternalName(), Way.OUTPUT));
      } else if (analysis.rules.holdsThings(type)) {
        graph.add(cell, make(type.getInternalName(), false, null));
      }
      if (field.isMarked()) {
        analysis.sources.markField(field, cell);
      }
    }
    return cell;
  }

  /** Those of an enum. */
  void addConstants(String type, Cell into) {
    for (FieldNode constant : analysis.program.get(type).header().fields) {
      if ((constant.access & ACC_ENUM) != 0) {
        graph.flow(
            staticField(field(type, constant.name), Type.getType(constant.desc)),
            into,
            Carry.THINGS);
      }
    }
  }

  /** The host answers whatever is read from it. */
  Thing outlet(String type, Way way) {
    Thing outlet = make(type, new Thing.Outlet(way), null);
    graph.mark(slot(outlet, Thing.ELEMENTS), Cell.HOST);
    if (way == Way.FILE) {
      graph.flow(analysis.library.disk, slot(outlet, Thing.ELEMENTS), Carry.MARKS);
    }
    return outlet;
  }

  Cell slot(Thing thing, String key) {
    String name = key.equals(Thing.KEYS) && analysis.callbacks.exist(thing) ? Thing.ELEMENTS : key;
    Cell known = thing.slots.get(name);
    if (known != null) {
      return known;
    }
    Cell cell = new Cell();
    thing.slots.put(name, cell);
    if (thing.original != null) {
      release(slot(thing.original, name), cell);
    } else if (name.equals(Thing.ELEMENTS) && thing.mayHaveCode()) {
      graph.later(() -> analysis.callbacks.expose(thing));
    }
    thing.watchers.forEach(watcher -> graph.later(() -> watcher.accept(name, cell)));
    return cell;
  }

  /** Runs for each slot that the thing has or gets. */
  void forEachSlot(Thing thing, BiConsumer<String, Cell> action) {
    thing.watchers.add(action);
    thing.slots.forEach((name, cell) -> graph.later(() -> action.accept(name, cell)));
  }

  void load(Cell holders, String key, Cell into, @Nullable Note note) {
    graph.flow(holders, into, Carry.SELECTION, note);
    graph.forEach(
        holders,
        holder -> {
          String name = nameIn(holder, key);
          if (name != null) {
            graph.flow(slot(holder, name), into, Carry.ALL, note);
          }
        });
  }

  /** An object whose code is not followed has no fields of its own, and an array has no keys. */
  private static @Nullable String nameIn(Thing thing, String key) {
    if (thing.kind instanceof Thing.Instance || key.equals(Thing.ELEMENTS)) {
      return key;
    } else if (key.equals(Thing.KEYS)) {
      return thing.kind instanceof Thing.Array ? null : key;
    }
    return thing.kind instanceof Thing.Opaque ? Thing.ELEMENTS : null;
  }

  /** Which object gets the value may itself be a secret. */
  void store(Cell holders, String key, Cell value, Note note) {
    Consumer<Thing> write =
        holder -> {
          String name = nameIn(holder, key);
          if (holder.kind instanceof Thing.Outlet || holder.kind instanceof Thing.Hosted) {
            analysis.exits.write(holder, value, note);
          } else if (name != null) {
            put(holder, name, value, note);
            graph.flow(holders, slot(holder, name), Carry.SELECTION, note);
          }
        };
    graph.forEach(
        holders,
        holder -> {
          write.accept(holder);
          if (key.equals(Thing.ELEMENTS) && !(holder.kind instanceof Thing.Array)) {
            graph.forEach(holder.behind, write);
          }
        });
  }

  private void put(Thing holder, String key, Cell value, Note note) {
    if (holder.kind instanceof Thing.Array) {
      analysis.types.cast(value, slot(holder, key), Type.getType(holder.type.substring(1)), note);
    } else {
      graph.flow(value, slot(holder, key), Carry.ALL, note);
    }
    if (holder.original != null) {
      put(holder.original, key, value, note);
    }
  }

  /** From now on the wrapper reads from the other, and writes to it. */
  void link(Thing wrapper, Thing wrapped, Note note) {
    if (!wrapper.equals(wrapped)) {
      graph.add(wrapper.behind, wrapped);
      graph.flow(wrapped.behind, wrapper.behind, Carry.THINGS);
      graph.flow(wrapped.failures, wrapper.failures, Carry.THINGS);
      graph.flow(slot(wrapped, Thing.ELEMENTS), slot(wrapper, Thing.ELEMENTS), Carry.ALL, note);
      analysis.slicer.noteLink(note.site(), wrapped);
    }
  }

  /** The same objects, as seen without their secrets. What is stored in them later counts again. */
  void release(Cell from, Cell into) {
    graph.flow(from, into, Carry.HOST);
    graph.forEach(from, thing -> graph.add(into, released(thing)));
  }

  private Thing released(Thing thing) {
    boolean isData =
        switch (thing.kind) {
          case Thing.Instance(JavaClass type) -> analysis.plan.classification().isNeutral(type);
          case Thing.Array _, Thing.Opaque _, Thing.Wild _ -> true;
          default -> false;
        };
    Thing view = !isData || thing.original != null ? thing : released.get(thing);
    if (view == null) {
      Thing fresh = new Thing(thing.type, thing.kind, thing.site, thing);
      released.put(thing, fresh);
      graph.flow(thing.behind, fresh.behind, Carry.THINGS);
      forEachSlot(thing, (name, _) -> slot(fresh, name));
      return fresh;
    }
    return view;
  }
}
