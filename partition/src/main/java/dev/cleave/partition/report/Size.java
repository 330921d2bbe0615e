package dev.cleave.partition.report;

import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.shred.Kept;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Stream;

/**
 * An amount of code.
 *
 * @param methods those with a real body
 * @param bytes of class files, uncompressed
 */
public record Size(long classes, long methods, long bytes) {
  static final Size ZERO = new Size(0, 0, 0);

  static Size of(Stream<Kept> classes) {
    return classes
        .map(type -> new Size(1, type.real().size(), type.bytes().length))
        .reduce(ZERO, Size::plus);
  }

  static Size ofModules(Collection<String> modules, Jdk jdk, Cache cache) {
    return modules.stream()
        .map(
            module ->
                cache.text(
                    "size-" + module,
                    text -> text.matches("\\d+ \\d+ \\d+\n"),
                    () -> count(module, jdk)))
        .map(
            text -> Arrays.stream(text.strip().split(" ", -1)).mapToLong(Long::parseLong).toArray())
        .map(numbers -> new Size(numbers[0], numbers[1], numbers[2]))
        .reduce(ZERO, Size::plus);
  }

  private static String count(String module, Jdk jdk) {
    Size size = ZERO;
    try {
      for (String name : jdk.classNames(module)) {
        size =
            size.plus(
                of(
                    Stream.of(
                        Kept.whole(
                            new JavaClass(new Origin.JdkModule(module), jdk.read(module, name))))));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return size.classes + " " + size.methods + " " + size.bytes + "\n";
  }

  Size plus(Size other) {
    return new Size(classes + other.classes, methods + other.methods, bytes + other.bytes);
  }
}
