package dev.cleave.partition.closure;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.reach.Chains;
import dev.cleave.partition.reach.Step;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The shortest chain of calls to each method: from an entry if there is one, and else from another
 * root.
 */
public final class Paths implements Chains {
  private final Analysis analysis;
  private final Map<Object, Step> steps = new HashMap<>();
  private final Deque<Routine> todo = new ArrayDeque<>();

  /** {@code entries} gives each entry's method, with what to call it. */
  public Paths(Analysis analysis, Map<JavaMethod, String> entries) {
    this(analysis);
    entries.forEach((method, name) -> arrive(analysis.routine(method), new Step(null, name)));
    spread();
    analysis.roots.forEach(root -> leave(root, new Step(null, root.note)));
    spread();
  }

  private Paths(Analysis analysis) {
    this.analysis = analysis;
  }

  private void spread() {
    while (!todo.isEmpty()) {
      Routine routine = todo.remove();
      Step from = requireNonNull(steps.get(routine));
      for (Point point :
          Stream.concat(
                  Arrays.stream(routine.points).flatMap(Stream::ofNullable),
                  routine.implied.stream())
              .toList()) {
        if (point.links.stream().anyMatch(link -> !(link instanceof Cell))) {
          leave(point, new Step(from, () -> place(routine, point)));
        }
      }
    }
  }

  private static String place(Routine routine, Point point) {
    String place = point.site().map(Site::place).orElseGet(routine.method::place);
    return point.note.isEmpty() ? place : place + ", " + point.note;
  }

  private void leave(Point point, Step step) {
    steps.putIfAbsent(point, step);
    for (Object link : point.links) {
      switch (link) {
        case Routine target -> arrive(target, step);
        case Point beside when !steps.containsKey(beside) ->
            leave(beside, new Step(step.from(), () -> step.text() + ", " + beside.note));
        case VirtualCall call when steps.putIfAbsent(call, step) == null ->
            call.targets.forEach(
                (target, receiver) -> {
                  if (!steps.containsKey(target)) {
                    arrive(target, new Step(step.from(), () -> step.text() + on(receiver)));
                  }
                });
        case TypeNode type when steps.putIfAbsent(type, step) == null ->
            type.supertypes.forEach(supertype -> initializer(supertype, step));
        default -> {}
      }
    }
  }

  private static String on(TypeNode receiver) {
    return receiver.isGenerated() ? ", on a lambda" : ", on a " + receiver;
  }

  private void initializer(TypeNode type, Step step) {
    JavaMethod method = type.declaration == null ? null : type.declaration.method("<clinit>()V");
    if (method != null && analysis.runs(method)) {
      arrive(analysis.routine(method), step);
    }
  }

  private void arrive(Routine routine, Step step) {
    if (steps.putIfAbsent(routine, step) == null) {
      todo.add(routine);
    }
  }

  @Override
  public Optional<Step> to(JavaMethod method) {
    return Optional.ofNullable(analysis.routines.get(method)).map(steps::get);
  }

  @Override
  public Optional<Step> to(String className) {
    return Optional.ofNullable(analysis.types.named(className).neededAt).map(this::stepAt);
  }

  private Step stepAt(Point point) {
    Step known = steps.get(point);
    if (known != null || point.routine == null) {
      return known != null ? known : new Step(null, point.note);
    }
    return new Step(steps.get(point.routine), place(point.routine, point));
  }

  /** The methods that some can lead to, by any number of calls. */
  public static Set<JavaMethod> all(Analysis analysis, Collection<JavaMethod> callers) {
    Paths paths = new Paths(analysis);
    callers.forEach(method -> paths.arrive(analysis.routine(method), new Step(null, "")));
    paths.spread();
    return paths.steps.keySet().stream()
        .flatMap(
            reached ->
                reached instanceof Routine routine
                    ? Stream.of(routine.method)
                    : Stream.<JavaMethod>empty())
        .collect(Collectors.toSet());
  }

  /** A call with many targets is not followed. */
  private static Stream<Routine> callees(Analysis analysis, Object link) {
    return switch (link) {
      case Routine target -> Stream.of(target);
      case VirtualCall call when call.targets.size() == 1 -> call.targets.keySet().stream();
      case TypeNode type ->
          analysis.methods(type.name, "<clinit>"::equals).stream().map(analysis::routine);
      default -> Stream.empty();
    };
  }

  /** The methods that some call directly, or through one of a few more calls. */
  public static Set<JavaMethod> near(Analysis analysis, Collection<JavaMethod> callers, int calls) {
    Set<Routine> found =
        callers.stream().map(analysis::routine).collect(Collectors.toCollection(HashSet::new));
    List<Routine> last = List.copyOf(found);
    for (int i = 0; i < calls; i++) {
      last =
          last.stream()
              .flatMap(routine -> Arrays.stream(routine.points).flatMap(Stream::ofNullable))
              .flatMap(point -> point.links.stream())
              .flatMap(link -> callees(analysis, link))
              .filter(found::add)
              .toList();
    }
    return found.stream().map(routine -> routine.method).collect(Collectors.toSet());
  }
}
