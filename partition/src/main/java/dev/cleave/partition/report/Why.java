package dev.cleave.partition.report;

import static java.util.stream.Collectors.joining;

import dev.cleave.partition.config.NamePattern;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.diagnostic.Nearest;
import java.util.ArrayList;
import java.util.List;

/** Explains a class or a method of an image by the shortest chain that keeps it. */
public final class Why {
  private Why() {}

  /** {@code query} is a class, with {@code #method} and perhaps its parameter types. */
  public static String explain(Inventory inventory, String query) {
    String[] parts = query.strip().split("#", 2);
    if (parts[0].isBlank()) {
      throw new BuildFailure(
          "", "this names no class", "Write for example cleave why dist 'java.util.HashMap#put'.");
    }
    NamePattern pattern = NamePattern.ofClasses(parts[0].replace('/', '.'));
    List<Inventory.ClassEntry> found =
        inventory.classes().filter(type -> pattern.matches(type.name().replace('.', '/'))).toList();
    if (found.isEmpty()) {
      throw new BuildFailure(
          parts[0],
          "this class is not in the enclave",
          Nearest.question(parts[0], inventory.classes().map(Inventory.ClassEntry::name).toList())
              + "report.html lists those that are.");
    }
    List<String> answers = new ArrayList<>();
    for (Inventory.ClassEntry type : found) {
      if (parts.length == 1) {
        answers.add(
            chain(
                inventory,
                type.name() + (type.methods().isEmpty() ? ", with no code," : ""),
                type.why()));
      } else {
        type.methods().stream()
            .filter(
                method ->
                    method.name().startsWith(parts[1] + "(")
                        || simple(method.name()).equals(simple(parts[1])))
            .forEach(
                method ->
                    answers.add(chain(inventory, type.name() + "#" + method.name(), method.why())));
      }
    }
    if (answers.isEmpty()) {
      List<String> names =
          found.stream()
              .flatMap(type -> type.methods().stream())
              .map(method -> method.name().replaceFirst("\\(.*", ""))
              .distinct()
              .toList();
      throw new BuildFailure(
          query,
          "the class is in the enclave, and this method's code is not",
          Nearest.question(parts[1], names)
              + "Leave out #"
              + parts[1]
              + " to ask about the class.");
    }
    return String.join("\n", answers);
  }

  /** Parameter types may be written without their packages. */
  private static String simple(String method) {
    return method.replaceAll("\\s|[\\w$]+[.$](?=\\p{L})(?![^(]*\\()", "");
  }

  private static String chain(Inventory inventory, String what, int last) {
    List<String> lines =
        last < 0 ? List.of("the image is not shredded, or jlink made it") : inventory.chain(last);
    return Diagnostic.plain(what + " is in the enclave because " + lines.getFirst())
        + "\n"
        + lines.stream()
            .skip(1)
            .map(line -> "  at " + Diagnostic.plain(line) + "\n")
            .collect(joining());
  }
}
