package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.POP;

import dev.cleave.partition.leak.Findings.How;
import dev.cleave.partition.leak.rule.Rule;
import dev.cleave.partition.leak.rule.Term;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Applies a rule to one call. */
final class RuleCall {
  private final Analysis analysis;
  private final Graph graph;
  private final Heap heap;
  private final Rule rule;
  private final Invocation call;
  private final Note note;
  private final Type resultType;

  /** What the method returns, before it is known to fit its type. */
  private final Cell returned = new Cell();

  private final Cell raised;
  private final Map<Term, Cell> read = new HashMap<>();

  RuleCall(Analysis analysis, Rule rule, Invocation call) {
    this.analysis = analysis;
    graph = analysis.graph;
    heap = analysis.heap;
    this.rule = rule;
    this.call = call;
    note = new Note(call.site, "it goes through %s", rule.use());
    resultType = rule.resultType();
    raised = rule.mentions("failed") ? new Cell() : call.raised;
  }

  void apply() {
    boolean unused = isResultDropped();
    for (Rule.Flow flow : rule.flows()) {
      if (flow.links()) {
        link(read(flow.from()), flow.to());
      } else if (!unused || !flow.to().is("r") || hasEffects(flow)) {
        write(flow.from(), flow.to());
      }
    }
    if (rule.constructs()) {
      if (!analysis.rules.holdsThings(resultType)) {
        graph.flow(returned, call.operands.getFirst(), Carry.MARKS, note);
      }
    } else if (resultType.getSort() != Type.VOID) {
      if (analysis.rules.holdsThings(resultType) && !returnsKnownThings()) {
        read(new Term.Named("r"));
      }
      analysis.types.cast(returned, call.result, resultType, note);
    }
    for (Cell operand : call.operands) {
      graph.forEach(
          operand,
          thing -> {
            if (!(thing.kind instanceof Thing.Array)) {
              graph.flow(thing.failures, raised, Carry.THINGS);
              analysis.slicer.noteFailures(call.site, thing);
            }
          });
    }
  }

  private boolean isResultDropped() {
    AbstractInsnNode next = call.op == null ? null : call.op.instruction().getNext();
    return !rule.constructs() && next != null && next.getOpcode() == POP;
  }

  private static boolean hasEffects(Rule.Flow flow) {
    return flow.from()
        .parts()
        .anyMatch(
            term ->
                term instanceof Term.Call
                    || term.is("secret")
                    || term.is("wild")
                    || term.is("parsed"));
  }

  private boolean returnsKnownThings() {
    return Stream.of("declassified", "cloned", "member", "invoke", "access")
            .anyMatch(rule::mentions)
        || rule.flows().stream()
            .filter(flow -> flow.to().is("r"))
            .map(Rule.Flow::from)
            .anyMatch(
                from ->
                    !(from instanceof Term.View || from.is("secret") || from.is("host"))
                        && !(from instanceof Term.Call(Term function, List<Term> _)
                            && isCipher(function)));
  }

  private Cell read(Term term) {
    Cell known = read.get(term);
    if (known == null) {
      known = evaluate(term);
      read.put(term, known);
    }
    return known;
  }

  private Cell evaluate(Term term) {
    return switch (term) {
      case Term.Operand(int number) -> call.operands.get(rule.indexOf(number));
      case Term.Named(String name) -> named(name);
      case Term.Slot(Term holder, char key) -> {
        Cell loaded = new Cell();
        if (!isPlain(holder)) {
          heap.load(read(holder), slotName(key), loaded, null);
          graph.flow(read(holder), loaded, Carry.HOST);
        }
        if (holder.parts().anyMatch(part -> part instanceof Term.Call || part.is("p"))
            || (holder.is("r") && !rule.use().owner().endsWith("/Collectors"))) {
          analysis.slicer.noteAnswer(loaded);
        }
        yield loaded;
      }
      case Term.View(char sign, Term of) -> view(sign, read(of));
      case Term.Call(Term function, List<Term> arguments) ->
          callFunction(function, arguments.stream().map(this::read).toList());
    };
  }

  /** Whether it is an operand that has no elements. */
  private boolean isPlain(Term term) {
    return term instanceof Term.Operand(int number)
        && !analysis.rules.holdsThings(rule.typeOf(number));
  }

  private static String slotName(char key) {
    return key == '^' ? Thing.KEYS : Thing.ELEMENTS;
  }

  private Cell view(char sign, Cell of) {
    return switch (sign) {
      case '~' -> analysis.views.text(of);
      case '=' -> analysis.views.equality(of);
      case '#' -> {
        Cell whole = analysis.views.whole(of);
        analysis.slicer.noteAnswer(whole);
        yield whole;
      }
      case '$' -> graph.part(of, Carry.MARKS);
      case '?' -> graph.part(of, Carry.SELECTION);
      case '+' -> graph.part(of, Carry.BRANCH);
      case '@' -> graph.part(of, Carry.HOST);
      default -> {
        Cell decided = new Cell();
        graph.flow(
            of, decided, Carry.DECISION, new Note(call.site, "%s branches on it", rule.use()));
        yield decided;
      }
    };
  }

  private Cell named(String name) {
    Cell cell = new Cell();
    switch (name) {
      case "r" -> {
        if (rule.constructs()) {
          return call.operands.getFirst();
        } else if (analysis.rules.holdsThings(resultType)) {
          Thing fresh = heap.make(resultType.getInternalName(), false, call.site);
          graph.add(cell, fresh);
          graph.add(returned, fresh);
          graph.flow(returned, heap.slot(fresh, Thing.ELEMENTS), Carry.HOST);
        }
      }
      case "e", "g" -> {
        Thing inner = heap.make(Program.OBJECT, false, call.site);
        graph.add(cell, inner);
        if (analysis.slicer.isOn()) {
          // It has no label of its own, so a tag must lead to it.
          graph.flow(analysis.views.text(graph.holding(inner)), cell, Carry.SELECTION);
        }
      }
      case "secret" ->
          analysis.sources.mark(cell, new Note(call.site, "%s yields a secret", rule.use()));
      case "host" -> graph.mark(cell, Cell.HOST);
      case "wild", "parsed" ->
          graph.add(
              cell,
              analysis.reflection.wild(name.equals("parsed"), read(new Term.Named("q")), call));
      case "global", "disk" -> {
        Cell shared = name.equals("disk") ? analysis.library.disk : analysis.library.global;
        analysis.slicer.noteAnswer(shared);
        return shared;
      }
      case "failed" -> {
        graph.flow(raised, cell, Carry.THINGS);
        if (analysis.slicer.isOn()) {
          // It may be thrown on another thread, where nothing labels it.
          graph.flow(analysis.views.text(raised), cell, Carry.SELECTION);
          analysis.slicer.noteAnswer(cell);
        }
      }
      case "p", "q" -> {}
      default -> throw new IllegalStateException("A flow rule reads " + name);
    }
    return cell;
  }

  private boolean isCipher(Term term) {
    return term instanceof Term.Operand(int number) && Ciphers.isCipher(rule.typeOf(number));
  }

  private Cell callFunction(Term function, List<Cell> arguments) {
    Cell receiver = read(function);
    Cell answer = new Cell();
    if (isCipher(function)) {
      Cell input = arguments.isEmpty() ? graph.none : arguments.getFirst();
      int operand = rule.indexOf(((Term.Operand) function).number());
      analysis.ciphers.transform(call, operand, input, answer, note);
      return answer;
    }
    Type type =
        function instanceof Term.Operand(int number)
            ? rule.typeOf(number)
            : Type.getObjectType("java/util/concurrent/Callable");
    if (analysis.rules.isFunction(type)) {
      Use use = analysis.rules.function(type.getInternalName()).orElseThrow();
      List<Cell> operands = new ArrayList<>(List.of(receiver));
      for (int i = 0; i < Type.getArgumentCount(use.descriptor()); i++) {
        operands.add(i < arguments.size() ? arguments.get(i) : graph.none);
      }
      Invocation nested = call.nested(operands, answer, raised);
      if (analysis.followsBranches) {
        // A branch that has chosen the elements decides whether the function runs.
        Cell control = graph.copy(call.control);
        arguments.forEach(argument -> graph.flow(argument, control, Carry.BRANCH));
        nested = nested.under(control);
      }
      analysis.calls.invoke(use, nested);
      analysis.slicer.noteAnswer(answer);
    }
    return answer;
  }

  private void link(Cell wrappers, Term target) {
    Cell wrapped =
        target instanceof Term.Named(String way)
            ? graph.holding(heap.outlet(Program.OBJECT, Exits.way(way)))
            : read(target);
    graph.forEach(wrappers, wrapper -> graph.forEach(wrapped, it -> heap.link(wrapper, it, note)));
    heap.store(wrappers, Thing.ELEMENTS, graph.part(wrapped, Carry.MARKS), note);
  }

  private void write(Term from, Term to) {
    if (to.is("member")) {
      analysis.reflection.lookUp(rule, call, returned);
    } else if (to instanceof Term.Slot(Term holder, char key)) {
      store(holder, key, read(from));
    } else if (to.is("bounds")) {
      if (call.caller != null && call.op != null && from instanceof Term.Operand(int number)) {
        analysis.library.checkIndex(call.caller, call.op, rule.indexOf(number), () -> call.raised);
      }
    } else {
      send(read(from), ((Term.Named) to).name());
    }
  }

  private void store(Term holder, char key, Cell value) {
    if (holder.is("r") && !analysis.rules.holdsThings(resultType)) {
      graph.flow(analysis.views.text(value), returned, Carry.MARKS);
    } else if (!isPlain(holder)) {
      Cell holders = key == '%' ? analysis.callbacks.withCode(read(holder)) : read(holder);
      heap.store(holders, slotName(key), controlled(value), note);
    }
  }

  private Cell controlled(Cell value) {
    if (!analysis.followsBranches) {
      return value;
    }
    Cell both = graph.copy(value);
    graph.flow(call.control, both, Carry.MARKS);
    return both;
  }

  private void send(Cell value, String name) {
    switch (name) {
      case "r" -> {
        if (rule.constructs() && analysis.rules.holdsThings(resultType)) {
          store(new Term.Named("r"), '*', value);
        } else {
          graph.flow(value, returned, Carry.ALL);
        }
      }
      case "p", "q" -> graph.flow(value, read(new Term.Named(name)), Carry.ALL);
      case "global" -> graph.flow(value, analysis.library.global, Carry.MARKS, note);
      case "_" -> {}
      case "raise" -> graph.flow(value, call.raised, Carry.THINGS);
      case "output", "log", "file", "socket" ->
          analysis.exits.write(Exits.way(name), controlled(value), note);
      case "signed" -> analysis.releases.add(How.SIGNED, value, call.site);
      case "sealed" -> analysis.releases.add(How.SEALED, value, call.site);
      case "encrypted" -> analysis.releases.add(How.ENCRYPTED, value, call.site);
      case "public" -> analysis.releases.add(How.PUBLIC_KEY, value, call.site);
      case "declassified" -> {
        Cell whole = analysis.views.whole(value);
        analysis.releases.add(How.DECLASSIFIED, whole, call.site);
        analysis.slicer.noteDeclassified(call.site, whole);
        heap.release(value, returned);
      }
      case "init" -> analysis.ciphers.init(call);
      case "cloned" -> analysis.reflection.copy(value, returned, note);
      case "invoke" -> analysis.reflection.invoke(rule, call, returned, raised, note);
      case "access" -> analysis.reflection.access(rule, call, returned, note);
      default -> {
        Note quoting = new Note(call.site, "the exception from %s quotes it", rule.use()).asVital();
        Cell thrown = name.startsWith("fails:") ? new Cell() : call.raised;
        analysis.library.raise(name.substring(name.indexOf(':') + 1), value, thrown, quoting);
        if (!thrown.equals(call.raised)) {
          graph.forEach(
              read(new Term.Named("r")), made -> graph.flow(thrown, made.failures, Carry.THINGS));
        }
      }
    }
  }
}
