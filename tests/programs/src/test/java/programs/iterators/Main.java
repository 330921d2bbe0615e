package programs.iterators;

import dev.cleave.Trusted;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** An iterator advances and removes in the collection that it came from, on either side. */
public final class Main {
  public static void main(String[] args) {
    Bag bag = new Bag();
    List<Integer> numbers = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6));
    Iterator<Integer> cursor = numbers.iterator();
    bag.takeEven(cursor, 4);
    System.out.println(numbers + " continues at " + cursor.next());
    bag.addTwice(
        () -> {
          System.out.println("new pass");
          return numbers.iterator();
        });
    System.out.println(bag.describe());

    Iterator<Integer> inside = bag.cursor();
    while (inside.hasNext()) {
      if (inside.next() > 4) {
        inside.remove();
      }
    }
    System.out.println(bag.describe());
    try {
      System.out.println(inside.next());
    } catch (NoSuchElementException e) {
      System.out.println("exhausted");
    }

    Iterable<String> labels = bag.labels();
    for (String label : labels) {
      System.out.println(label);
    }
    Iterator<Integer> stale = bag.cursor();
    bag.takeEven(cursor, 1);
    System.out.println(numbers + " " + String.join(",", labels));
    try {
      System.out.println(stale.next());
    } catch (ConcurrentModificationException e) {
      System.out.println("stale");
    }
    bag.cursor().forEachRemaining(numbers::add);
    System.out.println(numbers);
  }
}

@Trusted
final class Bag {
  private final List<Integer> items = new ArrayList<>();

  void takeEven(Iterator<Integer> source, int steps) {
    for (int i = 0; i < steps && source.hasNext(); i++) {
      int item = source.next();
      if (item % 2 == 0) {
        items.add(item);
        source.remove();
      }
    }
  }

  void addTwice(Iterable<Integer> source) {
    for (int item : source) {
      items.add(item);
    }
    source.forEach(items::add);
  }

  Iterator<Integer> cursor() {
    return items.iterator();
  }

  Iterable<String> labels() {
    return () ->
        new Iterator<String>() {
          private int index;

          @Override
          public boolean hasNext() {
            return index < items.size();
          }

          @Override
          public String next() {
            if (!hasNext()) {
              throw new NoSuchElementException();
            }
            return "#" + items.get(index++);
          }
        };
  }

  String describe() {
    return items.toString();
  }
}
