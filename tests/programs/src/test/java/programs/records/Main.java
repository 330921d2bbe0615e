package programs.records;

import dev.cleave.Trusted;
import java.util.List;
import java.util.Locale;

/** Records of any visibility and nesting cross as equal copies. */
public final class Main {
  private record Hidden(String word, char mark) {}

  public static void main(String[] args) {
    Geometry geometry = new Geometry();
    Segment segment = new Segment(new Point(1, -2), new Point(Integer.MAX_VALUE, 0));
    Segment reversed = geometry.reverse(segment);
    System.out.println(reversed);
    System.out.println(geometry.reverse(reversed).equals(segment));

    System.out.println(geometry.swap(new Pair<>("left", new Pair<>(1L, List.of(new Empty())))));
    Pair<Hidden, Point> pair = geometry.swap(new Pair<>(new Point(3, 4), new Hidden("psst", '!')));
    System.out.println(pair.first().word() + pair.first().mark() + " " + pair.second());

    System.out.println(geometry.widen(new Range(" Teens ", 13, 19), 2));
    try {
      System.out.println(geometry.widen(new Range("narrow", 1, 2), -5));
    } catch (IllegalArgumentException e) {
      System.out.println("refused: " + e.getMessage());
    }
    System.out.println(geometry.measure(new Segment(new Point(0, 0), new Point(3, 4))));
  }
}

record Point(int x, int y) {}

record Segment(Point from, Point to) {}

record Pair<A, B>(A first, B second) {}

record Empty() {}

record Range(String name, int low, int high) {
  Range {
    if (low > high) {
      throw new IllegalArgumentException(low + " is above " + high);
    }
    name = name.strip().toLowerCase(Locale.ROOT);
  }
}

@Trusted
final class Geometry {
  record Length(double value, boolean whole) {}

  Segment reverse(Segment segment) {
    return new Segment(segment.to(), segment.from());
  }

  <A, B> Pair<B, A> swap(Pair<A, B> pair) {
    return new Pair<>(pair.second(), pair.first());
  }

  Range widen(Range range, int by) {
    return new Range(range.name(), range.low() - by, range.high() + by);
  }

  Length measure(Segment segment) {
    double value =
        Math.hypot(segment.to().x() - segment.from().x(), segment.to().y() - segment.from().y());
    return new Length(value, value == Math.rint(value));
  }
}
