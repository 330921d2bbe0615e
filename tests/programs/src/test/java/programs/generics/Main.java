package programs.generics;

import dev.cleave.Trusted;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A generic trusted class holds values of any type, and host streams can refer to its members. */
public final class Main {
  public static void main(String[] args) {
    Box<Object> box = new Box<>("text");
    for (Object value : List.of(1, 2L, 'c', new Label("x", 3), List.of(0.5), TimeUnit.DAYS)) {
      System.out.println(box.swap(value) + " -> " + box.get());
    }
    System.out.println(Arrays.toString(new Box<>(new long[] {4, 5}).get()));

    Box<Box<String>> nested = new Box<>(new Box<>("deep"));
    System.out.println(nested.get().swap("deeper") + " " + nested.get().get());

    // Each kind of method reference: constructor, unbound, bound and static.
    List<Box<Integer>> boxes = Stream.of(3, 9, 4).map(Box<Integer>::new).toList();
    System.out.println(
        boxes.stream().sorted(Comparator.comparing(Box::get)).map(Box::get).toList());
    System.out.println(Stream.of(7, 8).map(boxes.get(0)::swap).toList());
    System.out.println(boxes.stream().reduce(Box::larger).orElseThrow().get());
  }
}

record Label(String text, int size) {}

@Trusted
final class Box<T> {
  private T value;

  Box(T value) {
    this.value = value;
  }

  static <C extends Comparable<C>> Box<C> larger(Box<C> left, Box<C> right) {
    return left.value.compareTo(right.value) >= 0 ? left : right;
  }

  T get() {
    return value;
  }

  T swap(T next) {
    T previous = value;
    value = next;
    return previous;
  }
}
