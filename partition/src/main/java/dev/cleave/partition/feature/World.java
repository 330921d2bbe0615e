package dev.cleave.partition.feature;

import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.Inputs;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Predicate;

/**
 * What the features are told of an enclave, and what they find that it needs besides classes.
 *
 * @param uses each member of the JDK that code outside it names, as {@code owner#name}, each
 *     module, the processor, and {@code resources} if the class path has any
 * @param properties the system properties that its JVM is started with
 * @param reflective whether the program's code looks up classes or members that the build cannot
 *     name
 * @param findsBeans whether those may be getters and setters
 * @param anyCharset whether it asks for a charset that the build cannot name
 */
public record World(
    Inputs inputs,
    Classification classification,
    SortedSet<String> modules,
    Set<String> uses,
    Map<String, String> properties,
    boolean reflective,
    boolean findsBeans,
    boolean anyCharset,
    Diagnostics diagnostics,
    Findings findings) {
  /**
   * Files are by their paths in the JDK's folder, and resources by theirs in a module or jar.
   *
   * @param optional classes of other modules, which the JDK looks for and does without
   */
  public record Findings(
      NavigableSet<String> jdkFiles, NavigableSet<String> resources, Set<String> optional) {}

  /** The classes of the linked modules. */
  List<String> jdkClasses(Predicate<String> names) {
    return modules.stream()
        .flatMap(module -> inputs.jdk().classNames(module).stream())
        .filter(names)
        .toList();
  }
}
