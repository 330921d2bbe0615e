package dev.cleave.partition.shred;

import dev.cleave.partition.reach.Chains;
import dev.cleave.partition.read.CarriedLibraries;
import dev.cleave.partition.read.Origin;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * What an image holds.
 *
 * @param classes all of them, the JDK's too if the image has its own
 * @param resources those of the class path, by name, unless a preserved jar has them
 */
public record Shredded(
    List<Kept> classes,
    SortedMap<String, byte[]> resources,
    List<CarriedLibraries.Carried> libraries,
    List<Preserved> preserved,
    SortedSet<String> modules,
    Optional<JdkPart> jdk,
    Chains chains,
    Embedded embedded) {
  /**
   * The rest of a JDK of the image's own.
   *
   * @param resources by module and name
   * @param files by their paths in the JDK's folder
   * @param removed the hashes of the names that were left out
   */
  public record JdkPart(
      SortedMap<String, SortedSet<String>> resources,
      SortedSet<String> files,
      SortedSet<Long> removed) {}

  /** Whether a class goes into the image's own jar. */
  public boolean isMerged(Kept type) {
    return moduleOf(type).isEmpty() && preserved.stream().noneMatch(jar -> jar.holds(type));
  }

  /**
   * The module in which a class lies, or nothing for the class path. Cleave's runtime joins {@code
   * java.base}: the JDK calls its hooks, it calls the JDK's internals, and the start-up archive can
   * hold no class of the class path.
   */
  public Optional<String> moduleOf(Kept type) {
    return type.original().origin() instanceof Origin.JdkModule module
        ? Optional.of(module.name())
        : Optional.of("java.base").filter(_ -> jdk.isPresent() && type.original().isRuntime());
  }
}
