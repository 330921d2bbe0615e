package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.INVOKESPECIAL;

import dev.cleave.boundary.Side;
import dev.cleave.partition.crossing.Crossing;
import dev.cleave.partition.crossing.Expected;
import dev.cleave.partition.crossing.Facet;
import dev.cleave.partition.crossing.Form;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.RemotePlan;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The objects that come in from outside. Each argument and result has its own. */
final class Arrivals {
  private final Analysis analysis;
  private final Graph graph;
  private final Heap heap;
  private final Plan plan;
  private final Cell held;
  private @Nullable Cell exceptions;

  /** {@code held} has the enclave's objects that the host may send home. */
  Arrivals(Analysis analysis, Cell held) {
    this.analysis = analysis;
    graph = analysis.graph;
    heap = analysis.heap;
    plan = analysis.plan;
    this.held = held;
  }

  /** A primitive expects nothing. */
  Cell of(Optional<Expected> place) {
    Cell cell = new Cell();
    graph.mark(cell, Cell.HOST);
    place.ifPresent(expected -> new Message().fill(cell, expected, ""));
    return cell;
  }

  Cell exceptions() {
    Cell known = exceptions;
    if (known == null) {
      known = of(Optional.of(Expected.THROWABLE));
      exceptions = known;
    }
    return known;
  }

  /** One argument's graph, with a thing for each class in each field. It unfolds as it is read. */
  private final class Message {
    private final Map<List<String>, Thing> things = new HashMap<>();
    private final Set<List<Object>> filled = new HashSet<>();

    void fill(Cell cell, Expected place, String label) {
      graph.mark(cell, Cell.HOST);
      if (!plan.inward().places().contains(place)) {
        return;
      }
      String declared = place.type().name();
      plan.inward()
          .at(place)
          .classes()
          .forEach(
              (name, parts) -> {
                Form form = plan.forms().of(name);
                JavaClass type = name.startsWith("[") ? null : analysis.program.find(name);
                if (form instanceof Form.Live(Facet facet)) {
                  addLive(cell, facet);
                } else if (form.equals(new Form.Reference(Side.ENCLAVE))) {
                  analysis.types.cast(held, cell, name, null);
                } else if (type != null && type.isEnum()) {
                  analysis.heap.addConstants(name, cell);
                } else if (!analysis.rules.isValue(name)) {
                  boolean own = type == null || !analysis.rules.isOpaque(type);
                  addData(cell, own ? name : declared, own, label, parts);
                }
              });
    }

    private void addLive(Cell cell, Facet facet) {
      String type = facet.type().name();
      if (facet.owner() == Side.ENCLAVE) {
        analysis.types.cast(held, cell, type, null);
      } else {
        Thing proxy =
            things.computeIfAbsent(
                List.of(facet.proxyName()), _ -> heap.make(type, new Thing.Hosted(facet), null));
        graph.mark(heap.slot(proxy, Thing.ELEMENTS), Cell.HOST);
        graph.add(cell, proxy);
      }
    }

    private void addData(
        Cell cell, String type, boolean exact, String label, Crossing.Parts parts) {
      Thing thing = things.computeIfAbsent(List.of(type, label), _ -> heap.make(type, exact, null));
      graph.add(cell, thing);
      if (filled.add(List.of(thing, parts))) {
        analysis.calls.initialize(type);
        if (plan.forms().of(type) instanceof Form.Constructed made && thing.mayHaveCode()) {
          construct(thing, made.factory());
        }
        heap.forEachSlot(
            thing,
            (name, slot) -> {
              graph.mark(slot, Cell.HOST);
              for (Crossing.Part part : parts.list()) {
                boolean inside = name.equals(Thing.ELEMENTS) || name.equals(Thing.KEYS);
                if (inside ? !isField(thing, part) : part.label().equals(name)) {
                  fill(slot, part.expected(), inside ? Note.simple(type) + name : name);
                }
              }
            });
      }
    }

    private static boolean isField(Thing thing, Crossing.Part part) {
      return thing.mayHaveCode() && part.label().contains(".");
    }
  }

  /** A record's constructor runs on what the host sent, and may do anything with it. */
  private void construct(Thing record, JavaMethod constructor) {
    List<Cell> operands = new ArrayList<>(List.of(graph.holding(record)));
    for (Heap.Field field : heap.instanceFields(constructor.owner())) {
      operands.add(heap.slot(record, field.slot()));
    }
    JavaMethod real = analysis.program.resolve(record.type, constructor.signature());
    if (real != null && operands.size() == 1 + Type.getArgumentCount(real.descriptor())) {
      analysis.calls.enter(real, record, Invocation.unseen(null, operands, graph.none));
    }
  }

  /** What a remote client sends, which the host can neither see nor choose. */
  Cell ofClient(RemotePlan.Data type) {
    Cell cell = new Cell();
    switch (type) {
      case RemotePlan.Data.Simple(String name) -> {
        if (name.equals("byte[]")) {
          graph.add(cell, heap.make("[B", true, null));
        }
      }
      case RemotePlan.Data.ListOf(RemotePlan.Data element) -> {
        Thing list = heap.make("java/util/List", false, null);
        graph.add(cell, list);
        graph.flow(ofClient(element), heap.slot(list, Thing.ELEMENTS), Carry.ALL);
      }
      case RemotePlan.Data.EnumOf(int number) -> {
        String name = plan.remote().classes().get(number).name();
        analysis.heap.addConstants(name, cell);
      }
      case RemotePlan.Data.RecordOf record -> {
        JavaMethod maker = RemotePlan.maker(plan.remote().classes().get(record.number()));
        List<Cell> components = record.components().stream().map(this::ofClient).toList();
        Invocation call = Invocation.unseen(null, components, graph.none);
        analysis.calls.callTarget(
            new Use(INVOKESPECIAL, maker.owner().name(), maker.name(), maker.descriptor()), call);
        return call.result;
      }
    }
    return cell;
  }
}
