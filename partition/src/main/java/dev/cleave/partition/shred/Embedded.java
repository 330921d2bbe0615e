package dev.cleave.partition.shred;

import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Code in an image that no analysis reads, such as a script's engine. The JDK modules that it needs
 * are kept whole.
 *
 * @param heap the bytes that it adds to the program's
 */
public record Embedded(
    SortedSet<String> modules, List<String> classPath, List<String> options, long heap) {
  public static final Embedded NONE = new Embedded(new TreeSet<>(), List.of(), List.of(), 0);

  public boolean isPresent() {
    return !classPath.isEmpty();
  }
}
