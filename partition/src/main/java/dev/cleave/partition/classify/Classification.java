package dev.cleave.partition.classify;

import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * Which classes are trusted.
 *
 * @param application the jars and folders that hold the user's own code, as opposed to libraries
 */
public record Classification(SortedSet<String> trusted, Set<Container> application) {
  public boolean isTrusted(@Nullable String name) {
    return name != null && trusted.contains(name);
  }

  public boolean isTrusted(JavaClass type) {
    return trusted.contains(type.name());
  }

  public boolean isApplication(JavaClass type) {
    return type.origin() instanceof Origin.Input input && application.contains(input.container());
  }
}
