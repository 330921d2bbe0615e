package dev.cleave.partition.report;

import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.shred.Kept;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.Supplier;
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
        .map(module -> cached(module, cache, () -> count(module, jdk)))
        .reduce(ZERO, Size::plus);
  }

  static Size ofJar(Path path, String sha256, Cache cache) {
    return cached(
        sha256,
        cache,
        () -> {
          try (Container jar = Container.open(path)) {
            return of(
                jar.names().stream()
                    .filter(name -> name.endsWith(".class") && !name.endsWith("-info.class"))
                    .map(name -> Kept.whole(new JavaClass(new Origin.Input(jar), jar.read(name)))));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private static Size cached(String key, Cache cache, Supplier<Size> count) {
    String stored =
        cache.text(
            "size-" + key,
            text -> text.matches("\\d+ \\d+ \\d+\n"),
            () -> {
              Size size = count.get();
              return size.classes + " " + size.methods + " " + size.bytes + "\n";
            });
    long[] numbers =
        Arrays.stream(stored.strip().split(" ", -1)).mapToLong(Long::parseLong).toArray();
    return new Size(numbers[0], numbers[1], numbers[2]);
  }

  private static Size count(String module, Jdk jdk) {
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
    return size;
  }

  Size plus(Size other) {
    return new Size(classes + other.classes, methods + other.methods, bytes + other.bytes);
  }
}
