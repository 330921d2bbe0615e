package dev.cleave.partition.feature;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.hint.Hint;
import dev.cleave.partition.hint.Hints;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Applies each hint when its condition is met. */
public final class Hinted implements Feature {
  private final Analysis analysis;
  private final Map<Hint.When, List<Consumer<Function<String, Point>>>> waiting = new HashMap<>();
  private final Set<Hint.When> met = new HashSet<>();

  /** What the user keeps stays even where the build holds that it cannot run. */
  private final Set<JavaMethod> admitted = new HashSet<>();

  public Hinted(Analysis analysis, Hints hints, List<Hint> found) {
    this.analysis = analysis;
    hints
        .keep()
        .forEach(
            hint ->
                analysis.methods(hint.className(), _ -> true).stream()
                    .filter(hint.methods())
                    .forEach(admitted::add));
    Stream.concat(hints.all().stream(), found.stream())
        .forEach(hint -> await(hint.when(), cause -> apply(hint, cause.apply(hint.why()))));
    hints
        .proxies()
        .forEach(
            hint ->
                await(
                    hint.when(),
                    cause ->
                        analysis.makeProxy(
                            analysis.types.named(hint.className()), cause.apply(hint.why()))));
  }

  private void await(Hint.When when, Consumer<Function<String, Point>> action) {
    waiting.computeIfAbsent(when, _ -> new ArrayList<>()).add(action);
  }

  @Override
  public void start() {
    analysis.agenda.later(() -> meet(Hint.ALWAYS, analysis::root));
  }

  @Override
  public void onReached(JavaMethod method) {
    if (!method.owner().isJdk()) {
      meet(new Hint.Runs(method), why -> analysis.onBehalfOf(method, why));
    }
  }

  @Override
  public void onNeed(TypeNode type, JavaClass declaration, Need level, Point at) {
    if (level == Need.INSTANCES && declaration.isJdk()) {
      // An exception that is not listed crosses as the nearest superclass that is.
      analysis
          .program
          .lineage(declaration)
          .forEach(ancestor -> meet(new Hint.JdkClassMade(ancestor.name()), analysis::root));
    }
    if (level == Need.MEMBERS) {
      Hint.metBy(declaration).forEach(when -> meet(when, analysis::root));
    }
  }

  private void meet(Hint.When when, Function<String, Point> cause) {
    if (met.add(when)) {
      waiting.getOrDefault(when, List.of()).forEach(action -> action.accept(cause));
    }
  }

  private void apply(Hint hint, Point at) {
    TypeNode type = analysis.types.named(hint.className());
    analysis.classes.need(type, hint.need(), at);
    if (type.declaration == null || !type.has(Need.MEMBERS) || hint.need() == Need.NAME) {
      return;
    }
    analysis.fields.open(
        type.declaration,
        name ->
            (requireNonNull(requireNonNull(type.declaration).field(name)).access
                        & (ACC_STATIC | ACC_FINAL))
                    != (ACC_STATIC | ACC_FINAL)
                || type.declaration.isInput());
    for (JavaMethod method : type.declaration.methods()) {
      if (hint.methods().test(method)) {
        if (admitted.contains(method)) {
          analysis.admit(method);
        }
        analysis.invoke(method, at);
        analysis.invokeExactly(method, at);
      }
    }
  }
}
