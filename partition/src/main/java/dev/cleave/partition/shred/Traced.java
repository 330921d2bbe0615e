package dev.cleave.partition.shred;

import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.call.VirtualThreads;
import dev.cleave.boundary.remote.Gate;
import dev.cleave.enclave.hook.FolderFiles;
import dev.cleave.enclave.hook.Folders;
import dev.cleave.enclave.keeper.Keeper;
import dev.cleave.enclave.linux.Truncation;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Paths;
import dev.cleave.partition.closure.Value;
import dev.cleave.partition.hint.Hint;
import dev.cleave.partition.hint.Hints;
import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Table;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** What {@code --shred traced} keeps of all that the analysis says can run. */
final class Traced {
  /** How many calls deep the JDK is kept below Cleave's runtime. */
  private static final int RUNTIME_DEPTH = 3;

  /** The same below what starts a service, which no trace has run. */
  private static final int SERVICE_DEPTH = 5;

  private static final String STORE = "dev.cleave.store.";

  private final Analysis analysis;
  private final Set<JavaMethod> chosen;

  private Traced(Analysis analysis, Trace trace) {
    this.analysis = analysis;
    chosen = new HashSet<>(trace.methods(analysis.program));
  }

  /** Unless a trace ran virtual threads inside, calls from the host's run on platform threads. */
  static void prepare(Analysis analysis, Trace trace) {
    if (trace.all(Trace.RUN + "java.lang.VirtualThread#runContinuation").isEmpty()) {
      analysis
          .methods(Type.getInternalName(VirtualThreads.class), "exist"::equals)
          .forEach(method -> analysis.replace(method, Value.of(0)));
    }
  }

  static Usage narrow(Analysis analysis, Hints hints, List<String> untraced) {
    Traced traced = new Traced(analysis, hints.trace());
    traced.addComparisons();
    traced.addRuntime();
    traced.addUntraced(untraced);
    traced.addStore();
    traced.addChanceMethods();
    traced.addKept(hints);
    return new WholeUsage(
        analysis, traced.chosen::contains, traced.withMembers(hints.trace())::contains);
  }

  private Stream<JavaMethod> possible() {
    return analysis.needed().stream()
        .flatMap(type -> type.methods().stream())
        .filter(analysis::runs);
  }

  /** Whether two keys collide changes from run to run. */
  private void addComparisons() {
    List<JavaMethod> comparisons =
        chosen.stream()
            .filter(method -> method.name().equals("hashCode"))
            .flatMap(method -> Stream.ofNullable(method.owner().method(EntryPoint.EQUALS)))
            .toList();
    chosen.addAll(Paths.near(analysis, comparisons, 1));
  }

  /**
   * All of Cleave's runtime, the JDK code behind its rare paths, and what makes or reads an
   * exception.
   */
  private void addRuntime() {
    List<JavaMethod> runtime =
        possible().filter(method -> method.owner().origin() instanceof Origin.Cleave).toList();
    addFromJdk(runtime, RUNTIME_DEPTH);
    addFromJdk(within(runtime, Truncation.class.getName()), SERVICE_DEPTH);
    if (!within(runtime, Keeper.class.getName()).isEmpty()) {
      // No trace covers the keeper, or every handshake that a stranger may begin.
      addUntraced(
          List.of(
              Keeper.class.getPackageName(),
              Platforms.class.getPackageName(),
              Gate.class.getPackageName()));
    }
    for (List<String> row : Table.rows(Traced.class, "rare-paths.txt")) {
      chosen.addAll(analysis.methods(row.getFirst(), row::contains));
    }
    possible()
        .filter(method -> method.name().startsWith("<") || method.name().startsWith("get"))
        .filter(method -> isThrowable(method.owner().name()))
        .forEach(chosen::add);
  }

  /** All that the JDK may run for these classes of the runtime. */
  private void addUntraced(List<String> prefixes) {
    List<JavaMethod> runtime =
        possible().filter(method -> method.owner().origin() instanceof Origin.Cleave).toList();
    Paths.all(analysis, within(runtime, prefixes.toArray(String[]::new))).stream()
        .filter(method -> !method.owner().isInput())
        .forEach(chosen::add);
  }

  /** No trace covers a store's checkpoints, recoveries and errors. */
  private void addStore() {
    List<JavaMethod> store =
        within(possible().toList(), STORE, Folders.class.getName(), FolderFiles.class.getName());
    Paths.all(analysis, store).stream()
        .filter(method -> !method.owner().isInput() || method.owner().toString().startsWith(STORE))
        .forEach(chosen::add);
  }

  private static List<JavaMethod> within(List<JavaMethod> methods, String... prefixes) {
    return methods.stream()
        .filter(method -> Stream.of(prefixes).anyMatch(method.owner().toString()::startsWith))
        .toList();
  }

  private boolean isThrowable(String className) {
    return analysis.program.isSubtype(className, Program.THROWABLE);
  }

  private void addChanceMethods() {
    Predicate<String> byChance =
        Pattern.compile(
                Table.rows(Traced.class, "by-chance.txt").stream()
                    .map(List::getFirst)
                    .collect(joining("|")))
            .asMatchPredicate();
    Set<String> used =
        chosen.stream()
            .filter(method -> !method.name().equals("<clinit>"))
            .map(Traced::outermostOwner)
            .collect(Collectors.toSet());
    List<JavaMethod> found =
        possible()
            .filter(method -> used.contains(outermostOwner(method)))
            .filter(method -> byChance.test(method.owner().name() + "#" + method.name()))
            .toList();
    addFromJdk(found, 2);
  }

  /** Adds methods and what they call, except of the application, where only a trace decides. */
  private void addFromJdk(List<JavaMethod> methods, int depth) {
    Paths.near(analysis, methods, depth).stream()
        .filter(method -> !method.owner().isInput())
        .forEach(chosen::add);
  }

  private static String outermostOwner(JavaMethod method) {
    return Objects.requireNonNullElse(method.owner().header().nestHostClass, method.owner().name());
  }

  private void addKept(Hints hints) {
    List<JavaMethod> kept = new ArrayList<>();
    for (Hint hint : hints.keep()) {
      analysis.methods(hint.className(), _ -> true).stream()
          .filter(hint.methods().or(method -> method.name().equals("<clinit>")))
          .forEach(kept::add);
    }
    // With all that they can reach, or each build would only find the next method missing.
    chosen.addAll(Paths.all(analysis, kept));
  }

  /**
   * The classes that keep their fields and declarations, so that code links as it did when traced.
   */
  private Set<String> withMembers(Trace trace) {
    return Stream.of(
            trace.classes(analysis.program).stream().map(JavaClass::name),
            chosen.stream().map(method -> method.owner().name()),
            analysis.needed().stream().map(JavaClass::name).filter(this::isThrowable),
            chosen.stream()
                .filter(analysis::runs)
                .flatMap(method -> method.sites().stream())
                .flatMap(site -> site.uses().stream())
                .map(Use::owner))
        .flatMap(names -> names)
        .distinct()
        .flatMap(name -> analysis.program.supertypes(name).stream())
        .collect(Collectors.toSet());
  }
}
