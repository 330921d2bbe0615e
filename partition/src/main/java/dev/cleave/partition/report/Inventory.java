package dev.cleave.partition.report;

import dev.cleave.partition.reach.Chains;
import dev.cleave.partition.reach.Step;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.shred.Kept;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every class and method of an image, with why it is there. As JSON it is {@code code.json}.
 *
 * @param steps the lines of all chains. Each names the line before it by index, or -1.
 */
public record Inventory(int format, List<Library> libraries, List<Line> steps) {
  public static final String FILE_NAME = "code.json";
  public static final String CLEAVE = "Cleave";
  private static final int FORMAT = 1;

  /** A jar, a module of the JDK, or Cleave's runtime. */
  public record Library(String name, List<ClassEntry> classes) {
    public Size size() {
      return new Size(
          classes.size(),
          classes.stream().mapToLong(type -> type.methods().size()).sum(),
          classes.stream().mapToLong(ClassEntry::bytes).sum());
    }
  }

  /** {@code why} is the last step of its chain, or -1. The methods are those with a real body. */
  public record ClassEntry(String name, int bytes, int why, List<MethodEntry> methods) {}

  /** The name has the parameter types. */
  public record MethodEntry(String name, int why) {}

  /** A root, or a place in the source. */
  public record Line(int from, String text) {}

  public static Inventory of(List<Kept> classes, Chains chains) {
    Inventory inventory = new Inventory(FORMAT, new ArrayList<>(), new ArrayList<>());
    Map<Step, Integer> numbers = new HashMap<>();
    Map<String, List<ClassEntry>> byLibrary = new TreeMap<>();
    for (Kept type : classes) {
      List<MethodEntry> methods =
          type.real().stream()
              .map(
                  method ->
                      new MethodEntry(
                          method.toString().substring(type.name().length() + 1),
                          inventory.number(chains.to(method).orElse(null), numbers)))
              .toList();
      int why =
          methods.stream()
              .map(MethodEntry::why)
              .filter(step -> step >= 0)
              .min(Comparator.comparingInt(step -> inventory.chain(step).size()))
              .orElseGet(() -> inventory.number(chains.to(type.name()).orElse(null), numbers));
      byLibrary
          .computeIfAbsent(libraryOf(type.original()), _ -> new ArrayList<>())
          .add(new ClassEntry(type.original().toString(), type.bytes().length, why, methods));
    }
    byLibrary.forEach((name, entries) -> inventory.libraries.add(new Library(name, entries)));
    return inventory;
  }

  static String libraryOf(JavaClass type) {
    return switch (type.origin()) {
      case Origin.Input input -> input.container().fileName();
      case Origin.JdkModule module -> module.name();
      case Origin.Cleave _ -> CLEAVE;
    };
  }

  private int number(@Nullable Step last, Map<Step, Integer> numbers) {
    Deque<Step> unnumbered = new ArrayDeque<>();
    for (Step step = last; step != null && !numbers.containsKey(step); step = step.from()) {
      unnumbered.push(step);
    }
    for (Step step : unnumbered) {
      steps.add(new Line(numbers.getOrDefault(step.from(), -1), step.text()));
      numbers.put(step, steps.size() - 1);
    }
    return numbers.getOrDefault(last, -1);
  }

  /** From the root down. */
  public List<String> chain(int last) {
    List<String> lines = new ArrayList<>();
    for (int step = last;
        step >= 0 && lines.size() <= steps.size();
        step = steps.get(step).from()) {
      lines.add(steps.get(step).text());
    }
    return lines.reversed();
  }

  public Stream<ClassEntry> classes() {
    return libraries.stream().flatMap(library -> library.classes().stream());
  }

  public static Inventory read(Path dist) {
    return Json.read(
        dist.resolve(FILE_NAME),
        Inventory.class,
        inventory ->
            inventory.format == FORMAT
                && inventory
                    .classes()
                    .allMatch(
                        type ->
                            !type.name().isEmpty()
                                && type.why() < inventory.steps.size()
                                && type.methods().stream()
                                    .allMatch(method -> method.why() < inventory.steps.size()))
                && inventory.steps.stream().allMatch(line -> line.from() < inventory.steps.size()));
  }
}
