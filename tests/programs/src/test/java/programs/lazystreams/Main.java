package programs.lazystreams;

import dev.cleave.Trusted;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Streams cross lazily in both directions, so they may be infinite, and closing reaches home. */
public final class Main {
  public static void main(String[] args) {
    Mill mill = new Mill();
    System.out.println(mill.join(Stream.of("a", null, "c")) + " " + mill.join(Stream.empty()));
    System.out.println(
        mill.join(
            Stream.iterate("x", text -> text + "y")
                .onClose(() -> System.out.println("host source closed"))));
    System.out.println(mill.sumOfOdd(IntStream.iterate(1, n -> n + 3), 5));

    try (Stream<Grain> grains = mill.grains()) {
      System.out.println("made before use: " + mill.made());
      System.out.println(grains.filter(grain -> grain.weight() % 2 == 0).limit(3).toList());
      System.out.println("made after use: " + mill.made());
    }
    System.out.println(mill.squares().skip(2).limit(4).boxed().toList());

    try (Stream<Integer> lengths =
        mill.lengths(Stream.of("one", "three").onClose(() -> System.out.println("words closed")))) {
      System.out.println(lengths.toList());
    }
    try {
      mill.quotients().forEachOrdered(n -> System.out.println("quotient " + n));
    } catch (IllegalArgumentException e) {
      System.out.println(e.getMessage());
    }
  }
}

record Grain(int weight) {}

@Trusted
final class Mill {
  private int made;

  String join(Stream<String> words) {
    try (words) {
      return words.limit(4).toList().toString();
    }
  }

  int sumOfOdd(IntStream numbers, int count) {
    return numbers.filter(n -> n % 2 == 1).limit(count).sum();
  }

  Stream<Grain> grains() {
    return Stream.generate(() -> new Grain(++made))
        .onClose(() -> System.out.println("mill closed"));
  }

  int made() {
    return made;
  }

  IntStream squares() {
    return IntStream.iterate(0, n -> n + 1).map(n -> n * n);
  }

  Stream<Integer> lengths(Stream<String> words) {
    return words.map(String::length);
  }

  IntStream quotients() {
    return IntStream.of(3, 2, 0, 1).map(Mill::divide);
  }

  private static int divide(int divisor) {
    if (divisor == 0) {
      throw new IllegalArgumentException("no divisor");
    }
    return 12 / divisor;
  }
}
