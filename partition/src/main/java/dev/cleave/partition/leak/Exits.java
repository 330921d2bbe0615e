package dev.cleave.partition.leak;

import dev.cleave.boundary.Grants;
import dev.cleave.partition.crossing.Facet;
import dev.cleave.partition.leak.Findings.Leak;
import dev.cleave.partition.leak.Findings.Step;
import dev.cleave.partition.leak.Findings.Way;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.read.Site;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The places where something leaves the enclave, each with a cell for what does. */
final class Exits {
  /**
   * One way out.
   *
   * @param site the instruction, if one is to blame
   * @param what it does there, in words
   */
  record Exit(Way way, @Nullable EntryPoint call, @Nullable Site site, String name, String what) {
    boolean isRemote() {
      return call == null && (way == Way.RESULT || way == Way.EXCEPTION);
    }
  }

  private final Analysis analysis;
  private final Map<Exit, Cell> all = new LinkedHashMap<>();
  private final Set<Exit> firsthand = new HashSet<>();

  Exits(Analysis analysis) {
    this.analysis = analysis;
  }

  static Way way(String word) {
    return Way.valueOf(word.toUpperCase(Locale.ROOT));
  }

  void add(Exit exit, Cell value) {
    firsthand.add(exit);
    addAgain(exit, value);
  }

  /** For what is told of already where the object that holds it crosses. */
  void addAgain(Exit exit, Cell value) {
    if (!value.equals(analysis.graph.none)) {
      analysis.graph.flow(value, all.computeIfAbsent(exit, _ -> new Cell()), Carry.SELECTION);
    }
  }

  /** The JDK writes to an outlet, or to one of the host's objects. */
  void write(Thing outlet, Cell value, Note note) {
    Cell text = analysis.views.text(value);
    if (outlet.kind instanceof Thing.Outlet(Way way)) {
      write(way, text, note);
    } else if (outlet.kind instanceof Thing.Hosted(Facet facet)) {
      String name = "the host's " + facet.type();
      add(new Exit(Way.CALL_OUT, null, note.site(), name, "writes it to " + name), text);
    }
  }

  /** Checks at run time could not label what comes back from a file. */
  private boolean writesOnlyProtectedFiles() {
    Grants grants = analysis.config.grants();
    return grants.has(Grants.Kind.PROTECTED)
        && !grants.has(Grants.Kind.DEVICES)
        && !analysis.slicer.isOn()
        && grants.of(Grants.Kind.WRITE).stream()
            .filter(
                path -> !analysis.config.recordIn().map(Path::toString).equals(Optional.of(path)))
            .allMatch(grants.of(Grants.Kind.PROTECTED)::contains);
  }

  void write(Way way, Cell value, Note note) {
    if (way == Way.FILE && writesOnlyProtectedFiles()) {
      analysis.graph.flow(value, analysis.library.disk, Carry.MARKS, note);
      return;
    }
    String name =
        switch (way) {
          case LOG -> "the log";
          case FILE -> "a file or its name";
          case SOCKET -> "the network";
          default -> "standard output or error";
        };
    add(new Exit(way, null, note.site(), name, "sends it to " + name), value);
  }

  /** Those that a secret reaches. */
  Map<Exit, Cell> reached() {
    Map<Exit, Cell> reached = new LinkedHashMap<>(all);
    reached
        .entrySet()
        .removeIf(exit -> !exit.getValue().has(Cell.SECRET | Cell.BRANCH) || isShut(exit.getKey()));
    return reached;
  }

  /**
   * Libraries are full of code for what this enclave cannot do. The application's own still counts.
   */
  private boolean isShut(Exit exit) {
    Site site = exit.site();
    if (site == null || analysis.isApplication(site.method().owner())) {
      return false;
    }
    Grants grants = analysis.config.grants();
    return switch (exit.way()) {
      case OUTPUT, LOG -> analysis.config.isQuiet();
      case FILE ->
          Stream.of(Grants.Kind.READ, Grants.Kind.WRITE, Grants.Kind.DEVICES)
              .noneMatch(grants::has);
      case SOCKET -> !grants.has(Grants.Kind.CONNECT);
      default -> false;
    };
  }

  List<Leak> leaks() {
    List<Leak> leaks = new ArrayList<>();
    Map<Exit, Cell> told = reached();
    told.keySet().retainAll(firsthand);
    told.forEach(
        (exit, cell) -> {
          List<Step> path =
              new Note(exit.site(), "%s", exit.what())
                  .step()
                  .map(last -> Paths.to(cell, last))
                  .orElseGet(() -> endingThere(Paths.to(cell), exit));
          leaks.add(
              new Leak(
                  exit.way(),
                  exit.name(),
                  Optional.ofNullable(exit.call()),
                  !cell.has(Cell.SECRET),
                  path));
        });
    leaks.sort(
        Comparator.comparing((Leak leak) -> leak.path().getLast(), Paths.ORDER)
            .thenComparing(Leak::exit));
    return leaks;
  }

  /** Where no instruction is to blame, the last step says how it goes on. */
  private static List<Step> endingThere(List<Step> path, Exit exit) {
    if (path.isEmpty()) {
      return List.of(new Step(exit.name(), "", "", 0, exit.what()));
    }
    List<Step> steps = new ArrayList<>(path);
    Step last = steps.removeLast();
    String what = last.what() + ", and " + exit.what();
    steps.add(new Step(last.place(), last.className(), last.file(), last.line(), what));
    return steps;
  }
}
