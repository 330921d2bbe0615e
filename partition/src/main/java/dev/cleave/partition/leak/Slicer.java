package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.cleave.boundary.Side;
import dev.cleave.partition.config.FlowMode;
import dev.cleave.partition.leak.Findings.Way;
import dev.cleave.partition.leak.rule.Rule;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldInsnNode;

/** Takes notes during the analysis, and then works out the {@link Slice}. */
final class Slicer {
  private record Bond(Site site, Cell cell) {}

  private final Analysis analysis;
  private final boolean on;
  private final Map<Site, Rule> rules = new HashMap<>();
  private final Set<Site> callingUnseen = new HashSet<>();
  private final Map<Site, Integer> quoted = new HashMap<>();
  private final List<Cell> answers = new ArrayList<>();

  /** The instruction matters if the cell does, though no secret passes it. */
  private final List<Bond> bonds = new ArrayList<>();

  /** The same, and then the build's answer holds there. */
  private final List<Bond> presumptions = new ArrayList<>();

  private final List<Bond> declassified = new ArrayList<>();
  private final Map<Object, List<List<Cell>>> unseenCalls = new LinkedHashMap<>();

  Slicer(Analysis analysis) {
    this.analysis = analysis;
    on = analysis.config.flows().equals(Optional.of(FlowMode.RUNTIME));
  }

  boolean isOn() {
    return on;
  }

  void noteRule(Rule rule, Invocation call) {
    if (on && call.site != null && call.op != null) {
      rules.put(call.site, rule);
    } else if (on && call.site != null) {
      callingUnseen.add(call.site);
    }
  }

  void noteQuoted(Site site, int operand) {
    quoted.put(site, operand);
  }

  void noteLink(@Nullable Site site, Thing wrapped) {
    if (on && site != null) {
      bonds.add(new Bond(site, analysis.heap.slot(wrapped, Thing.ELEMENTS)));
    }
  }

  /** A later test of the call's result goes by the cell. */
  void noteSelection(Site site, Cell keys) {
    if (on) {
      bonds.add(new Bond(site, keys));
    }
  }

  void noteDeclassified(@Nullable Site site, Cell value) {
    if (on && site != null) {
      declassified.add(new Bond(site, value));
    }
  }

  /** A reference to a method of the JDK may write to its receiver, unseen. */
  void noteBoundReceiver(@Nullable Site site, Cell receiver) {
    presumeContents(site, receiver);
  }

  /** What one of the JDK's objects throws as it is used has no label. */
  void noteFailures(@Nullable Site site, Thing operand) {
    if (operand.kind instanceof Thing.Opaque) {
      presumeContents(site, operand.failures);
    }
  }

  private void presumeContents(@Nullable Site site, Cell things) {
    if (on && site != null) {
      analysis.graph.forEach(
          things,
          thing -> presumptions.add(new Bond(site, analysis.heap.slot(thing, Thing.ELEMENTS))));
    }
  }

  /** What the cell has reaches the JDK without a tag. */
  void noteAnswer(Cell answer) {
    if (on) {
      answers.add(answer);
    }
  }

  /** {@code callee} is a method or a call out. */
  void noteUnseenCall(Object callee, List<Cell> operands) {
    if (on) {
      unseenCalls.computeIfAbsent(callee, _ -> new ArrayList<>()).add(operands);
    }
  }

  Slice slice() {
    Map<Exits.Exit, Cell> exits = analysis.exits.reached();
    Set<Cell> cells = new HashSet<>();
    Set<Site> sites = between(exits.values(), cells);
    Set<Site> presumed = presumed(exits, cells);
    presumptions.stream()
        .filter(bond -> cells.contains(bond.cell()))
        .forEach(bond -> presumed.add(bond.site()));
    sites.addAll(presumed);
    bonds.stream()
        .filter(bond -> cells.contains(bond.cell()))
        .forEach(bond -> sites.add(bond.site()));
    Set<JavaMethod> tracked = sites.stream().map(Site::method).collect(Collectors.toSet());
    declassified.stream()
        .filter(bond -> tracked.contains(bond.site().method()) || sharesOrigin(bond.cell(), cells))
        .forEach(bond -> sites.add(bond.site()));
    sites.addAll(overwrites(sites));

    Map<Site, String> exitNames = new HashMap<>();
    Map<EntryPoint, Integer> guarded = new HashMap<>();
    for (Exits.Exit exit : exits.keySet()) {
      if (exit.call() != null) {
        guarded.put(exit.call(), assumed(exit.call()));
      } else if (exit.site() != null && !exit.isRemote()) {
        exitNames.put(exit.site(), exit.name() + ", at " + exit.site().place());
      }
      if (exit.site() != null && exit.way() != Way.EXCEPTION) {
        sites.add(exit.site());
      }
    }
    Map<JavaMethod, Map<Integer, Slice.Duty>> duties = new HashMap<>();
    for (Site site : sites) {
      Rule rule = rules.get(site);
      duties
          .computeIfAbsent(site.method(), _ -> new HashMap<>())
          .put(
              site.body().instructions.indexOf(site.instruction()),
              new Slice.Duty(
                  Optional.ofNullable(rule),
                  presumed.contains(site)
                      || (callingUnseen.contains(site)
                          && (rule == null || exitNames.containsKey(site)))
                      || (rule == null && exitNames.containsKey(site)),
                  Optional.ofNullable(quoted.get(site)),
                  Optional.ofNullable(exitNames.get(site))));
    }
    Map<JavaMethod, Integer> assumed = new HashMap<>();
    duties.keySet().forEach(method -> assumed.put(method, assumed(method)));
    return new Slice(analysis.marks, analysis.rules, duties, assumed, guarded);
  }

  private static List<Edge> carrying(Cell cell) {
    return cell.readers.stream()
        .filter(
            reader ->
                reader instanceof Edge edge && (edge.carry.of(Cell.SECRET) & Cell.SECRET) != 0)
        .map(Edge.class::cast)
        .toList();
  }

  /** The instructions on the paths from the sources to the ends. It adds the cells on them too. */
  private Set<Site> between(Collection<Cell> ends, Set<Cell> cells) {
    Map<Cell, List<Edge>> incoming = new HashMap<>();
    Deque<Cell> todo = new ArrayDeque<>(List.of(analysis.graph.secret));
    for (Cell cell; (cell = todo.poll()) != null; ) {
      for (Edge edge : carrying(cell)) {
        if (!incoming.containsKey(edge.to)) {
          todo.add(edge.to);
        }
        incoming.computeIfAbsent(edge.to, _ -> new ArrayList<>()).add(edge);
      }
    }
    Set<Site> sites = new HashSet<>();
    todo.addAll(ends);
    for (Cell cell; (cell = todo.poll()) != null; ) {
      for (Edge edge : cells.add(cell) ? incoming.getOrDefault(cell, List.of()) : List.<Edge>of()) {
        todo.add(edge.from);
        if (edge.note != null && edge.note.site() != null) {
          sites.add(edge.note.site());
        }
      }
    }
    return sites;
  }

  /** The first instructions that the answers come to, and the exits that they reach directly. */
  private Set<Site> presumed(Map<Exits.Exit, Cell> reached, Set<Cell> cells) {
    Set<Site> found = new HashSet<>();
    Map<Cell, Site> exits = new HashMap<>();
    reached.forEach(
        (exit, cell) -> {
          if (exit.call() == null && exit.site() != null) {
            exits.put(cell, exit.site());
          }
        });
    Set<Cell> seen = new HashSet<>();
    Deque<Cell> todo = new ArrayDeque<>(answers);
    for (Cell cell; (cell = todo.poll()) != null; ) {
      if (!cells.contains(cell) || !seen.add(cell)) {
        continue;
      } else if (exits.containsKey(cell)) {
        found.add(exits.get(cell));
      }
      for (Edge edge : carrying(cell)) {
        Note note = edge.note;
        if (note == null || note.site() == null) {
          todo.add(edge.to);
        } else if (cells.contains(edge.to) && !note.isPassing()) {
          found.add(note.site());
        }
      }
    }
    return found;
  }

  /** Whether a value may have got a label on its way, which {@code declassify} must then lift. */
  private boolean sharesOrigin(Cell value, Set<Cell> cells) {
    for (Edge edge = value.secretBy; edge != null; edge = edge.from.secretBy) {
      if (cells.contains(edge.to)) {
        return true;
      }
    }
    return false;
  }

  /** A field loses its label where something public is stored in it. */
  private List<Site> overwrites(Set<Site> sites) {
    Set<Heap.Field> fields = new HashSet<>();
    sites.forEach(site -> stored(site).ifPresent(fields::add));
    return fields.isEmpty()
        ? List.of()
        : analysis.plan.sites(Side.ENCLAVE).stream()
            .filter(site -> !site.method().name().startsWith("<"))
            .filter(site -> stored(site).filter(fields::contains).isPresent())
            .toList();
  }

  private Optional<Heap.Field> stored(Site site) {
    return site.instruction() instanceof FieldInsnNode field
            && (field.getOpcode() == PUTFIELD || field.getOpcode() == PUTSTATIC)
        ? Optional.of(analysis.heap.field(field.owner, field.name))
            .filter(found -> !found.isMarked())
        : Optional.empty();
  }

  private int assumed(Object callee) {
    int bits = 0;
    for (List<Cell> operands : unseenCalls.getOrDefault(callee, List.of())) {
      for (int i = 0; i < operands.size(); i++) {
        bits |= operands.get(i).has(Cell.SECRET) ? Slice.bit(i) : 0;
      }
    }
    return bits;
  }
}
