package dev.cleave.partition.track;

import dev.cleave.boundary.track.Taint;
import dev.cleave.partition.leak.rule.Rule;
import dev.cleave.partition.leak.rule.Rules;
import dev.cleave.partition.leak.rule.Term;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * A rule as instrumented code can follow it. The JDK's containers move elements, which keep their
 * own labels. For all other methods, a secret in any input makes every output secret.
 */
final class Effects {
  /** How to tell whether an operand gives a secret. Its tag always counts, except for the last. */
  enum Test {
    TAG,
    WHOLE,
    ELEMENTS,
    KEYS,
    DEEP,
    /** The tag, if the value cannot take it into a container. */
    LOST
  }

  record Input(int operand, Test test) {}

  /**
   * Where a secret goes.
   *
   * @param place an operand, or one of the constants
   * @param flag for an object's contents, what its label gets; 0 for a tag
   */
  record Output(int place, int flag) {}

  static final int RESULT = -1;
  static final int QUOTED = -2;
  static final int EXIT = -3;

  private static final Pattern CONTAINER =
      Pattern.compile(
          "java/lang/(Iterable|ThreadLocal|System)|java/util/(Collections|Arrays|Objects|Map|Map.Entry"
              + "|Iterator|Enumeration|Optional|concurrent/atomic/AtomicReference)");

  /** What these return shows what is added to the original later. */
  private static final Pattern VIEWS =
      Pattern.compile(
          "(unmodifiable|sub|head|tail|descending)(List|Set|Map|Collection|Sorted.*|Navigable.*)"
              + "|.*[kK]eySet|values|entrySet|reversed|asList|newSetFromMap");

  final Map<Output, Set<Input>> outputs = new LinkedHashMap<>();

  /** The operands that go into a container. */
  final Set<Integer> carried = new TreeSet<>();

  /** Pairs of places that share their contents from now on. */
  final List<List<Integer>> links = new ArrayList<>();

  /** Whether it yields a secret of its own. */
  final boolean isSource;

  private final Rule rule;
  private final Rules rules;

  Effects(Rule rule, Rules rules, Program program) {
    this.rule = rule;
    this.rules = rules;
    isSource = rule.mentions("secret");
    boolean moves =
        program.supertypes(rule.use().owner()).stream().anyMatch(CONTAINER.asMatchPredicate())
            && !rule.mentions("p")
            && !rule.mentions("q");
    if (moves && VIEWS.matcher(rule.use().name()).matches()) {
      links.add(List.of(RESULT, rule.use().hasReceiver() ? 0 : 1));
    }
    Set<Input> all = new LinkedHashSet<>();
    for (Rule.Flow flow : rule.flows()) {
      if (flow.links()) {
        addLink(flow);
      } else if (moves) {
        addMove(flow);
      } else if (!isDiscarded(flow)) {
        addInputs(flow.from(), all);
        outputsOf(flow).forEach(output -> outputs.put(output, all));
      }
    }
  }

  private void addLink(Rule.Flow flow) {
    placeOf(flow.from())
        .ifPresent(
            wrapper -> {
              placeOf(flow.to()).ifPresent(wrapped -> links.add(List.of(wrapper, wrapped)));
              if (flow.to() instanceof Term.Operand(int number)) {
                add(new Output(wrapper, Taint.WHOLE), new Input(number, Test.TAG));
              }
            });
  }

  private Optional<Integer> placeOf(Term term) {
    if (term instanceof Term.Operand(int number)) {
      return Optional.of(number).filter(_ -> rules.holdsThings(rule.typeOf(number)));
    }
    return term.is("r") || term.is("e") || term.is("g") ? Optional.of(RESULT) : Optional.empty();
  }

  private static boolean isDiscarded(Rule.Flow flow) {
    return flow.to() instanceof Term.Named(String name)
        && name.matches("signed|sealed|encrypted|public|declassified|bounds");
  }

  private void addInputs(Term term, Set<Input> into) {
    switch (term) {
      case Term.Operand(int number) -> into.add(new Input(number, Test.DEEP));
      case Term.Named _ -> {}
      case Term.Slot(Term holder, char _) -> addInputs(holder, into);
      case Term.View(char sign, Term of) -> {
        if (isFollowed(sign)) {
          addInputs(of, into);
        }
      }
      case Term.Call(Term function, List<Term> arguments) -> {
        addInputs(function, into);
        arguments.forEach(argument -> addInputs(argument, into));
      }
    }
  }

  private static boolean isFollowed(char sign) {
    return "!@+".indexOf(sign) < 0;
  }

  private List<Output> outputsOf(Rule.Flow flow) {
    List<Output> found = new ArrayList<>();
    if (flow.to() instanceof Term.Slot(Term holder, char key)) {
      placeOf(holder)
          .filter(place -> key != '%' && (place == RESULT || !isStateless(place)))
          .ifPresent(place -> found.add(new Output(place, Taint.WHOLE)));
      found.add(new Output(EXIT, 0));
    } else if (flow.to() instanceof Term.Named named) {
      switch (named.name().split(":", -1)[0]) {
        case "r" -> found.add(new Output(RESULT, 0));
        case "cloned" -> found.add(new Output(RESULT, Taint.WHOLE));
        case "output", "log", "file", "socket" -> found.add(new Output(EXIT, 0));
        case "throw" -> found.add(new Output(QUOTED, 0));
        default -> {}
      }
    }
    if (rule.use().owner().matches("javax/crypto/(NullCipher|Cipher|Mac)")
        && rule.use().hasReceiver()) {
      found.add(new Output(0, Taint.WHOLE));
    }
    return found;
  }

  /** A collector is often a constant, and keeps nothing of its input. */
  private boolean isStateless(int operand) {
    return rule.typeOf(operand).getInternalName().equals("java/util/stream/Collector");
  }

  private void addMove(Rule.Flow flow) {
    Optional<Input> input = inputOf(flow.from());
    for (Output output : outputsOf(flow)) {
      outputs.computeIfAbsent(output, _ -> new LinkedHashSet<>());
      if (input.isEmpty()) {
        continue;
      }
      int operand = input.get().operand();
      boolean isStored = output.flag() != 0;
      if (isStored && flow.from() instanceof Term.Operand && isObject(operand)) {
        carried.add(operand);
        add(output, new Input(operand, Test.LOST));
      } else {
        add(output, output.place() == EXIT ? new Input(operand, Test.DEEP) : input.get());
      }
      if (isStored && !(flow.from() instanceof Term.View) && flow.to() instanceof Term.Slot to) {
        boolean ofKeys = flow.from() instanceof Term.Slot from && from.key() == '^';
        add(
            new Output(output.place(), to.key() == '^' ? Taint.KEYS : Taint.ELEMENTS),
            new Input(operand, ofKeys ? Test.KEYS : Test.DEEP));
      }
    }
  }

  private boolean isObject(int operand) {
    return rule.typeOf(operand).getDescriptor().equals("Ljava/lang/Object;");
  }

  /** What a function gives is not among them: the build answers for that. */
  private static Optional<Input> inputOf(Term term) {
    return switch (term) {
      case Term.Operand(int number) -> Optional.of(new Input(number, Test.TAG));
      case Term.Slot(Term holder, char _) ->
          inputOf(holder)
              .map(
                  input ->
                      new Input(
                          input.operand(),
                          holder instanceof Term.Operand ? Test.WHOLE : Test.DEEP));
      case Term.View(char sign, Term _) when !isFollowed(sign) -> Optional.empty();
      case Term.View(char _, Term.View inner) -> inputOf(inner);
      case Term.View(char sign, Term.Slot(Term.Operand(int number), char key)) when sign == '=' ->
          Optional.of(new Input(number, key == '^' ? Test.KEYS : Test.ELEMENTS));
      case Term.View(char _, Term of) ->
          inputOf(of).map(input -> new Input(input.operand(), Test.DEEP));
      case Term.Named _, Term.Call _ -> Optional.empty();
    };
  }

  private void add(Output output, Input input) {
    Set<Input> inputs = new LinkedHashSet<>(outputs.getOrDefault(output, Set.of()));
    inputs.add(input);
    outputs.put(output, inputs);
  }
}
