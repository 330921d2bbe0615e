package dev.cleave.partition.plan;

import dev.cleave.boundary.Side;
import dev.cleave.partition.crossing.Crossing;
import dev.cleave.partition.crossing.Expected;
import dev.cleave.partition.crossing.Form;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.reach.Flow;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Stops a plan that has begun to swallow a framework. Where any object may cross, so may a
 * library's live objects. Each call that the other side makes on their types then counts as a call
 * across, and some of those take any object again.
 */
final class Runaway {
  private static final int MOST_ACCIDENTAL_CALLS = 100;

  /** A place, with its key under {@code [profiles]} and the call that leads to it. */
  private record Step(Side toward, Expected place, String key, EntryPoint call) {}

  private final Plan plan;
  private final Deque<Step> todo = new ArrayDeque<>();
  private final Set<List<Object>> seen = new HashSet<>();
  private final Set<EntryPoint> intended = new HashSet<>();
  private final Set<String> facets = new HashSet<>();
  private final List<Step> open = new ArrayList<>();

  private Runaway(Plan plan) {
    this.plan = plan;
  }

  static void check(Plan plan) {
    if (plan.calls().size() > MOST_ACCIDENTAL_CALLS) {
      new Runaway(plan).check();
    }
  }

  private void check() {
    plan.calls().stream().filter(call -> call.facet().isEmpty()).forEach(this::add);
    for (Step step; (step = todo.poll()) != null; ) {
      visit(step);
    }
    if (plan.calls().size() - intended.size() > MOST_ACCIDENTAL_CALLS) {
      open.stream()
          .filter(this::leadsToALibrarysLiveObject)
          .findFirst()
          .ifPresent(
              step -> {
                throw failure(step);
              });
    }
  }

  private void add(EntryPoint call) {
    intended.add(call);
    String member = call.holder() + "#" + call.target().name() + ":";
    for (int i = 0; i < call.parameters().size(); i++) {
      String key = member + (i + 1);
      call.parameters()
          .get(i)
          .expected()
          .ifPresent(place -> todo.add(new Step(call.owner(), place, key, call)));
    }
    call.result()
        .ifPresent(
            place -> todo.add(new Step(call.owner().other(), place, member + "result", call)));
  }

  private void visit(Step step) {
    if (!seen.add(List.of(step.toward(), step.place()))) {
      return;
    }
    if (step.place().type().equals(TypeUse.OBJECT) && step.place().flow().equals(Flow.ANY)) {
      open.add(step);
      return;
    }
    plan.toward(step.toward())
        .at(step.place())
        .classes()
        .forEach(
            (name, parts) -> {
              if (isSentAway(name, step.toward()) && facets.add(name)) {
                plan.calls().stream().filter(call -> call.proxy().equals(name)).forEach(this::add);
              }
              for (Crossing.Part part : parts.list()) {
                todo.add(
                    new Step(step.toward(), part.expected(), key(step, name, part), step.call()));
              }
            });
  }

  /** A live object that only comes home brings no calls. */
  private boolean isSentAway(String name, Side toward) {
    return plan.forms().of(name) instanceof Form.Live live && live.facet().owner() != toward;
  }

  private String key(Step whole, String className, Crossing.Part part) {
    return plan.forms().of(className).slots().stream()
        .filter(slot -> !slot.isGetter() && slot.toString().equals(part.label()))
        .map(slot -> slot.owner().replace('/', '.') + "#" + slot.name())
        .findFirst()
        .orElse(whole.key().replace("[]", "") + "[]");
  }

  private boolean leadsToALibrarysLiveObject(Step step) {
    Crossing crossing = plan.toward(step.toward());
    return crossing.reachable(List.of(step.place())).stream()
        .flatMap(place -> crossing.at(place).classes().keySet().stream())
        .filter(name -> !facets.contains(name))
        .anyMatch(name -> plan.forms().of(name) instanceof Form.Live live && isLibrarys(live));
  }

  private boolean isLibrarys(Form.Live live) {
    JavaClass type = plan.forms().program().get(live.facet().type().name());
    return type.isInput() && !plan.classification().isApplication(type);
  }

  private static BuildFailure failure(Step step) {
    return new BuildFailure(
        step.call().reason().instruction().map(Site::place).orElse(step.call().place()),
        "the build cannot follow what flows into "
            + step.key()
            + ", so any object could cross in a call of "
            + step.call().name()
            + ", and the libraries' objects would add over "
            + MOST_ACCIDENTAL_CALLS
            + " calls to the boundary",
        "Declare a narrower type than Object, or list the classes in cleave.toml: [profiles] \""
            + step.key()
            + "\" = [...].");
  }
}
