package dev.cleave.partition.leak;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.cleave.partition.leak.Findings.Step;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldInsnNode;

/** Where secrets begin. */
final class Sources {
  private final Analysis analysis;
  private final Graph graph;
  private final Marks marks;
  private final Map<Heap.Field, Note> ofFields = new HashMap<>();
  private final Set<Note> all = new LinkedHashSet<>();

  Sources(Analysis analysis) {
    this.analysis = analysis;
    graph = analysis.graph;
    marks = analysis.marks;
  }

  List<Step> steps() {
    return all.stream()
        .flatMap(note -> note.step().stream())
        .distinct()
        .sorted(Paths.ORDER)
        .toList();
  }

  void mark(Cell value, Note note) {
    all.add(note);
    spread(value, note);
  }

  /** The objects are then secret through any other reference too. */
  void spread(Cell value, Note note) {
    graph.flow(graph.secret, value, Carry.MARKS, note);
    graph.forEach(
        value,
        thing -> {
          if (thing.kind instanceof Thing.Array || thing.kind instanceof Thing.Opaque) {
            graph.flow(graph.secret, analysis.heap.slot(thing, Thing.ELEMENTS), Carry.MARKS, note);
          } else if (thing.kind instanceof Thing.Instance(JavaClass type)
              && analysis.plan.classification().isNeutral(type)
              && !analysis.program.isSubtype(type.name(), "java/lang/Enum")) {
            analysis.heap.forEachSlot(
                thing, (_, slot) -> graph.flow(graph.secret, slot, Carry.MARKS, note));
          }
        });
  }

  void markField(Heap.Field field, Cell cell) {
    JavaClass owner = requireNonNull(field.owner());
    Note note =
        ofFields.computeIfAbsent(
            field,
            _ ->
                new Note(
                    firstStore(owner, field.name()),
                    "%s is secret",
                    Note.member(owner.name(), field.name()),
                    owner,
                    false));
    mark(cell, note);
  }

  /** A class file has no line for a field. Its initializer's comes nearest. */
  private static @Nullable Site firstStore(JavaClass owner, String name) {
    return owner.methods().stream()
        .flatMap(method -> method.sites().stream())
        .filter(
            site ->
                site.instruction() instanceof FieldInsnNode store
                    && (store.getOpcode() == PUTFIELD || store.getOpcode() == PUTSTATIC)
                    && store.name.equals(name)
                    && store.owner.equals(owner.name()))
        .findFirst()
        .orElse(null);
  }

  void markParameters(Activation callee) {
    JavaMethod method = callee.method;
    int first = method.is(ACC_STATIC) ? 0 : 1;
    for (int i = first; i < callee.body.parameters(); i++) {
      if (marks.hasParameter(method, i - first)) {
        mark(callee.value(i), parameter(method.sites().getFirst(), method, i - first));
      }
    }
  }

  private static Note parameter(@Nullable Site site, JavaMethod method, int argument) {
    return new Note(site, "parameter " + (argument + 1) + " of %s is secret", method);
  }

  void markResult(JavaMethod method, Cell result, @Nullable Site site) {
    if (marks.hasResult(method)) {
      mark(result, new Note(site, "the result of %s is secret", method));
    }
  }

  /** A lambda or the host may stand behind a declaration, and have no marks of its own. */
  Invocation markCall(JavaMethod declared, Invocation call) {
    JavaClass owner = declared.owner();
    if (owner.isJdk()
        || (declared.hasBody() && !analysis.isProxy(owner) && !analysis.rules.isOpaque(owner))) {
      return call;
    }
    JavaMethod real = analysis.original(declared);
    markResult(real, call.result, call.site);
    Invocation marked = call;
    int first = declared.is(ACC_STATIC) ? 0 : 1;
    for (int i = first; i < call.operands.size(); i++) {
      if (marks.hasParameter(real, i - first)) {
        Cell argument = new Cell();
        graph.flow(call.operands.get(i), argument, Carry.ALL);
        mark(argument, parameter(call.site, real, i - first));
        marked = marked.withOperand(i, argument);
      }
    }
    return marked;
  }
}
