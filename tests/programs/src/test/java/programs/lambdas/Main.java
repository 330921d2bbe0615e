package programs.lambdas;

import dev.cleave.Trusted;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Lambdas and method references run where they were made, with the state that they captured. */
public final class Main {
  @SuppressWarnings("ReferenceEquality") // Identity is the claim.
  public static void main(String[] args) {
    Engine engine = new Engine();
    List<String> seen = new ArrayList<>();
    Function<String, String> shout =
        text -> {
          seen.add(text);
          return text + "!";
        };
    System.out.println(engine.twice(shout, "hey") + " " + engine.twice(String::strip, " x "));
    System.out.println(engine.bracketed(shout).andThen(shout).apply("a"));
    System.out.println(shout.compose(engine.bracketed(shout)).apply("b") + " " + seen);
    System.out.println(engine.echo(shout) == shout);

    Supplier<Integer> tens = engine.counter(10);
    Supplier<Integer> ones = engine.counter(1);
    System.out.println(tens.get() + " " + ones.get() + " " + tens.get() + " " + engine.ticks());
    engine.reset().run();
    System.out.println(engine.ticks());

    List<String> words = List.of("pear", "fig", "banana", "kiwi", "apple");
    System.out.println(engine.index(words, Comparator.comparingInt(String::length)));
    System.out.println(engine.descending(words, Comparator.comparingInt(String::length)));
    List<String> sorted = new ArrayList<>(words);
    sorted.sort(engine.byLastLetter().thenComparing(Comparator.naturalOrder()));
    System.out.println(sorted);
    Map<String, Integer> counts = new TreeMap<>(engine.byLastLetter().reversed());
    words.forEach(word -> counts.merge(word, 1, Integer::sum));
    System.out.println(counts);
  }
}

@Trusted
final class Engine {
  private int ticks;

  String twice(Function<String, String> step, String text) {
    return step.andThen(step).apply(text);
  }

  Function<String, String> bracketed(Function<String, String> step) {
    return step.andThen(text -> "[" + text + "]");
  }

  Function<String, String> echo(Function<String, String> step) {
    return step;
  }

  Supplier<Integer> counter(int step) {
    int[] total = {0};
    return () -> {
      ticks++;
      total[0] += step;
      return total[0];
    };
  }

  int ticks() {
    return ticks;
  }

  Runnable reset() {
    return () -> ticks = 0;
  }

  String index(List<String> words, Comparator<String> order) {
    Map<String, Integer> counts = new TreeMap<>(order);
    words.forEach(word -> counts.merge(word, 1, Integer::sum));
    return counts.toString();
  }

  List<String> descending(List<String> words, Comparator<String> order) {
    return words.stream().sorted(order.reversed()).toList();
  }

  Comparator<String> byLastLetter() {
    return Comparator.comparingInt(word -> word.charAt(word.length() - 1));
  }
}
