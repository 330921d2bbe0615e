package programs.inheritance;

import dev.cleave.Trusted;
import java.util.List;

/** A proxy has the class of its object, so dispatch, casts and instanceof all hold. */
public final class Main {
  public static void main(String[] args) {
    List<Shape> shapes =
        List.of(new Rectangle(2, 3), new Square(4), Shape.of(5, 5), Shape.of(1, 9));
    for (Shape shape : shapes) {
      System.out.println(shape.getClass().getSimpleName() + ": " + shape.describe());
      System.out.println((shape instanceof Rectangle) + " " + (shape instanceof Square));
      if (shape.grow() instanceof Square square) {
        System.out.println("grew to a side of " + square.side());
      }
    }
    System.out.println(shapes.get(2).exceeds(shapes.get(1)));
  }
}

@Trusted
abstract class Shape {
  Shape() {
    System.out.println("new shape");
  }

  static Shape of(int width, int height) {
    return width == height ? new Square(width) : new Rectangle(width, height);
  }

  abstract int area();

  abstract Shape grow();

  String describe() {
    return "area " + area();
  }

  final boolean exceeds(Shape other) {
    return area() > other.area();
  }
}

@Trusted
class Rectangle extends Shape {
  final int width;
  private final int height;

  Rectangle(int width, int height) {
    this.width = width;
    this.height = height;
  }

  @Override
  int area() {
    return width * height;
  }

  @Override
  Rectangle grow() {
    return new Rectangle(width + 1, height + 1);
  }
}

@Trusted
final class Square extends Rectangle {
  Square(int side) {
    super(side, side);
  }

  int side() {
    return width;
  }

  @Override
  Square grow() {
    return new Square(width + 1);
  }

  @Override
  String describe() {
    return "square of " + super.describe();
  }
}
