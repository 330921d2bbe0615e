package dev.cleave.partition.shred;

import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Paths;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.hint.Hints;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What traces add to the analysis, and what they take from it under {@code --shred traced}. */
final class Traces {
  /** How far into the JDK the runtime's own paths are followed. */
  private static final int RUNTIME_DEPTH = 5;

  private Traces() {}

  /** The program's own methods come first, since most of the JDK's then follow from them. */
  static void addRoots(Analysis analysis, Trace trace) {
    Point at = analysis.root("a trace reached it");
    List<JavaMethod> executed = trace.methods(analysis.program);
    trace
        .classes(analysis.program)
        .forEach(
            type -> analysis.classes.need(analysis.types.named(type.name()), Need.MEMBERS, at));
    List<Predicate<JavaMethod>> rounds =
        List.of(
            method -> method.owner().isInput() && method.name().startsWith("<"),
            method -> method.owner().isInput() && method.is(ACC_PUBLIC),
            method -> method.owner().isInput(),
            method -> method.name().startsWith("<"),
            _ -> true);
    for (Predicate<JavaMethod> round : rounds) {
      for (JavaMethod method : executed.stream().filter(round).toList()) {
        TypeNode owner = analysis.types.named(method.owner().name());
        boolean missed = !analysis.runs(method);
        if (owner.declaration != null
            && !method.is(ACC_STATIC)
            && method.owner().isConcrete()
            && (missed || (method.isConstructor() && method.owner().isInput()))) {
          analysis.classes.need(owner, Need.INSTANCES, at);
        }
        if (owner.declaration != null && missed) {
          analysis.admit(method);
          analysis.invokeExactly(method, at);
        }
      }
      analysis.solve();
    }
  }

  static Usage narrow(Analysis analysis, Hints hints) {
    Set<JavaMethod> chosen = new HashSet<>(hints.trace().methods(analysis.program));
    // Whether two keys collide changes from run to run.
    List<JavaMethod> comparisons =
        chosen.stream()
            .filter(method -> method.name().equals("hashCode"))
            .flatMap(method -> Stream.ofNullable(method.owner().method(EntryPoint.EQUALS)))
            .toList();
    chosen.addAll(Paths.near(analysis, comparisons, 1));
    Predicate<String> always =
        Pattern.compile(
                Table.rows(Traces.class, "untraced.txt").stream()
                    .map(List::getFirst)
                    .collect(joining("|")))
            .asMatchPredicate();
    List<JavaMethod> runtime = new ArrayList<>();
    for (JavaClass type : analysis.needed()) {
      boolean thrown = analysis.program.isSubtype(type.name(), Program.THROWABLE);
      for (JavaMethod method : type.methods().stream().filter(analysis::runs).toList()) {
        if (type.origin() instanceof Origin.Cleave) {
          runtime.add(method);
        } else if ((thrown && (method.name().startsWith("<") || method.name().startsWith("get")))
            || always.test(type.name() + "#" + method.name())) {
          chosen.add(method);
        }
      }
    }
    chosen.addAll(runtime);
    chosen.addAll(
        Paths.near(analysis, runtime, RUNTIME_DEPTH).stream()
            .filter(method -> !method.owner().isInput())
            .toList());
    hints
        .keep()
        .forEach(
            hint ->
                analysis.methods(hint.className(), _ -> true).stream()
                    .filter(hint.methods().or(method -> method.name().equals("<clinit>")))
                    .forEach(chosen::add));
    // This must work whatever else is missing.
    chosen.addAll(
        Paths.near(
            analysis,
            analysis.methods("java/lang/StackTraceElement", "of"::equals),
            RUNTIME_DEPTH));
    Set<String> withMembers = new HashSet<>();
    Consumer<String> use = name -> withMembers.addAll(analysis.program.supertypes(name));
    hints.trace().classes(analysis.program).forEach(type -> use.accept(type.name()));
    for (JavaMethod method : chosen) {
      use.accept(method.owner().name());
      if (analysis.runs(method)) {
        method.sites().stream()
            .flatMap(site -> site.uses().stream())
            .forEach(member -> use.accept(member.owner()));
      }
    }
    return new WholeUsage(analysis, chosen::contains, withMembers::contains);
  }
}
