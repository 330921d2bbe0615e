package dev.cleave.partition.leak;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.cleave.partition.leak.rule.Rule;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;

/** Reflection, method handles and cloning. Where no constant names a member, it may be any. */
final class Reflection {
  private static final Pattern ONLY_READS = Pattern.compile("get(?!And).*");

  private record Made(Thing wild, JavaClass type) {}

  private final Analysis analysis;
  private final Graph graph;
  private final Heap heap;
  private final Program program;
  private final Map<Made, Thing> conjured = new HashMap<>();

  Reflection(Analysis analysis) {
    this.analysis = analysis;
    graph = analysis.graph;
    heap = analysis.heap;
    program = analysis.program;
  }

  Thing wild(boolean filled, Cell arguments, Invocation call) {
    Thing wild = heap.make(Program.OBJECT, new Thing.Wild(filled), call.site);
    graph.flow(
        arguments,
        heap.slot(wild, Thing.ELEMENTS),
        Carry.ALL,
        new Note(call.site, "passes it to a constructor"));
    graph.flow(wild.failures, call.raised, Carry.THINGS);
    return wild;
  }

  /** A cast says what an object that reflection has made may be. */
  void conjure(Thing wild, String declared, Cell into) {
    JavaClass bound = declared.startsWith("[") ? null : program.find(declared);
    if (bound == null) {
      return;
    } else if (bound.isEnum()) {
      heap.addConstants(declared, into);
      return;
    }
    Reach reach = analysis.plan.enclave();
    for (JavaClass type : reach.instancesOf(declared)) {
      if (!analysis.rules.isOpaque(type)
          && type.isConcrete()
          && (type.equals(bound) || reach.isWhole(type))) {
        graph.add(into, conjured.computeIfAbsent(new Made(wild, type), this::make));
      }
    }
  }

  /** It may have been made by any constructor, or by none. */
  private Thing make(Made made) {
    Thing wild = made.wild();
    Thing thing = heap.make(made.type().name(), true, wild.site);
    analysis.calls.initialize(thing.type);
    Cell given = heap.slot(wild, Thing.ELEMENTS);
    for (Heap.Field field : heap.instanceFields(made.type())) {
      FieldNode declared = requireNonNull(requireNonNull(field.owner()).field(field.name()));
      if (wild.kind.equals(new Thing.Wild(true))) {
        Cell filling = graph.copy(given);
        graph.add(filling, wild);
        graph.later(
            () ->
                analysis.types.cast(
                    filling, heap.slot(thing, field.slot()), Type.getType(declared.desc), null));
      }
    }
    for (JavaMethod constructor : made.type().methods()) {
      if (constructor.isConstructor() && !analysis.isProxy(made.type())) {
        List<Cell> operands = operands(constructor, graph.holding(thing), given);
        Invocation call = Invocation.unseen(wild.site, operands, wild.failures);
        graph.later(() -> analysis.calls.enter(constructor, thing, call));
      }
    }
    return thing;
  }

  private static List<Cell> operands(JavaMethod method, Cell receiver, Cell arguments) {
    List<Cell> operands =
        new ArrayList<>(Collections.nCopies(Type.getArgumentCount(method.descriptor()), arguments));
    if (!method.is(ACC_STATIC)) {
      operands.addFirst(receiver);
    }
    return operands;
  }

  void lookUp(Rule rule, Invocation call, Cell result) {
    JavaClass owner = null;
    String name = rule.use().name().contains("Constructor") ? "<init>" : null;
    boolean first = true;
    for (int i = 0; i < call.operands.size(); i++) {
      Object constant = call.constant(i).orElse(null);
      if (rule.typeOf(rule.use().hasReceiver() ? i : i + 1)
              .getDescriptor()
              .equals("Ljava/lang/Class;")
          && first) {
        first = false;
        owner = constant instanceof Type literal ? program.find(literal.getInternalName()) : null;
      } else if (constant instanceof String text) {
        name = text;
      }
    }
    Type type = rule.resultType();
    Cell holder = result;
    if (type.getSort() == Type.ARRAY) {
      Thing array = heap.make(type.getInternalName(), true, call.site);
      graph.add(result, array);
      holder = heap.slot(array, Thing.ELEMENTS);
      type = type.getElementType();
    }
    graph.add(holder, heap.make(type.getInternalName(), new Thing.Member(owner, name), call.site));
  }

  /** Runs for each member that the receiver of a reflective call may stand for. */
  private void forEachMember(Cell handles, Consumer<Thing.Member> action) {
    Set<Thing.Member> seen = new HashSet<>();
    Cell all = graph.part(handles, Carry.THINGS);
    heap.load(handles, Thing.ELEMENTS, all, null);
    graph.forEach(
        all,
        thing -> {
          boolean isHandle = thing.type.matches("(java/lang/(reflect|invoke)|sun/misc)/.*");
          Thing.Member member =
              thing.kind instanceof Thing.Member known ? known : new Thing.Member(null, null);
          if ((isHandle || member.equals(thing.kind)) && seen.add(member)) {
            action.accept(member);
          }
        });
  }

  void invoke(Rule rule, Invocation call, Cell result, Cell raised, Note note) {
    Cell arguments = new Cell();
    Cell receivers = arguments;
    if (rule.use().owner().equals("java/lang/reflect/Method")) {
      receivers = call.operands.get(1);
      heap.load(call.operands.get(2), Thing.ELEMENTS, arguments, note);
    } else {
      heap.load(call.operands.getFirst(), Thing.ELEMENTS, arguments, note);
      for (Cell operand : call.operands.subList(1, call.operands.size())) {
        graph.flow(operand, arguments, Carry.ALL, note);
        if (rule.use().name().equals("invokeWithArguments")) {
          heap.load(operand, Thing.ELEMENTS, arguments, note);
        }
      }
      accessFields(call.operands.getFirst(), arguments, arguments, result, note);
    }
    Cell targets = receivers;
    forEachMember(
        call.operands.getFirst(),
        member -> {
          // It may be one of the JDK's methods.
          if (member.owner() == null || analysis.rules.isOpaque(member.owner())) {
            Cell answer = graph.copy(analysis.views.text(arguments));
            graph.flow(analysis.views.text(analysis.types.ofJdk(targets)), answer, Carry.MARKS);
            graph.flow(answer, result, Carry.MARKS);
            analysis.slicer.noteAnswer(answer);
          }
          Set<JavaMethod> called = new HashSet<>();
          Consumer<JavaClass> callAll =
              type ->
                  methods(type, member)
                      .filter(called::add)
                      .forEach(
                          method -> {
                            List<Cell> operands = operands(method, targets, arguments);
                            if (method.isConstructor()) {
                              operands.removeFirst();
                            }
                            analysis.calls.callTarget(
                                use(method), call.nested(operands, result, raised));
                          });
          forEachClass(member, targets, callAll);
        });
  }

  private static Use use(JavaMethod method) {
    int opcode =
        method.is(ACC_STATIC) ? INVOKESTATIC : method.isVirtual() ? INVOKEVIRTUAL : INVOKESPECIAL;
    return new Use(opcode, method.owner().name(), method.name(), method.descriptor());
  }

  private Stream<JavaMethod> methods(JavaClass type, Thing.Member member) {
    return program.ancestors(type.name()).stream()
        .filter(ancestor -> !analysis.rules.isOpaque(ancestor))
        .flatMap(ancestor -> ancestor.methods().stream())
        .filter(
            method ->
                member.name() == null
                    ? !method.name().startsWith("<") && !method.is(ACC_SYNTHETIC)
                    : method.name().equals(member.name()));
  }

  /** The member's class, or else the receivers', or without any each that reflection may use. */
  private void forEachClass(Thing.Member member, Cell receivers, Consumer<JavaClass> action) {
    if (member.owner() != null) {
      action.accept(member.owner());
    } else if (receivers.equals(graph.none)) {
      program.classes().stream().filter(analysis.plan.enclave()::isWhole).forEach(action);
    } else {
      graph.forEach(
          receivers,
          thing -> {
            if (thing.kind instanceof Thing.Instance(JavaClass type)) {
              action.accept(type);
            }
          });
    }
  }

  void access(Rule rule, Invocation call, Cell result, Note note) {
    List<Cell> arguments = call.operands.subList(1, call.operands.size());
    Cell written = graph.none;
    if (!ONLY_READS.matcher(rule.use().name()).matches() && !arguments.isEmpty()) {
      written = arguments.getLast();
    }
    Cell holders = arguments.isEmpty() ? graph.none : arguments.getFirst();
    accessFields(call.operands.getFirst(), holders, written, result, note);
  }

  private void accessFields(Cell handles, Cell holders, Cell written, Cell result, Note note) {
    forEachMember(
        handles,
        member -> {
          Set<JavaClass> seen = new HashSet<>();
          if (member.owner() == null || analysis.rules.isOpaque(member.owner())) {
            Cell opaque = analysis.types.ofJdk(holders);
            heap.load(opaque, Thing.ELEMENTS, result, note);
            heap.store(opaque, Thing.ELEMENTS, written, note);
          }
          forEachClass(
              member,
              holders,
              type ->
                  program.lineage(type).stream()
                      .filter(owner -> !analysis.rules.isOpaque(owner) && seen.add(owner))
                      .forEach(
                          owner -> accessFields(owner, member, holders, written, result, note)));
        });
  }

  private void accessFields(
      JavaClass owner, Thing.Member member, Cell holders, Cell written, Cell result, Note note) {
    Cell own = new Cell();
    analysis.types.cast(holders, own, owner.name(), null);
    for (FieldNode declared : owner.header().fields) {
      if (member.name() == null || member.name().equals(declared.name)) {
        Heap.Field field = heap.field(owner.name(), declared.name);
        Cell value = new Cell();
        analysis.types.cast(written, value, Type.getType(declared.desc), null);
        if ((declared.access & ACC_STATIC) != 0) {
          Cell cell = heap.staticField(field, Type.getType(declared.desc));
          graph.flow(cell, result, Carry.ALL, note);
          graph.flow(value, cell, Carry.ALL, note);
        } else {
          heap.load(own, field.slot(), result, note);
          if (!written.equals(graph.none)) {
            heap.store(own, field.slot(), value, note);
          }
        }
      }
    }
  }

  /** A shallow copy of each. */
  void copy(Cell originals, Cell result, Note note) {
    Map<String, Thing> copies = new HashMap<>();
    graph.flow(originals, result, Carry.MARKS);
    graph.forEach(
        originals,
        original -> {
          Thing copy =
              copies.computeIfAbsent(
                  original.type, type -> heap.make(type, original.kind, note.site()));
          graph.add(result, copy);
          heap.forEachSlot(
              original, (name, slot) -> graph.flow(slot, heap.slot(copy, name), Carry.ALL, note));
        });
  }
}
