package flows.safe.twoobjects;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** Two objects of one class hold the secret and a public value. */
public final class Main {
  public static void main(String[] args) {
    Locker locker = new Locker();
    locker.fill("shelf 4");
    System.out.println(locker.label());
  }
}

final class Box<T> {
  private T value;

  void set(T value) {
    this.value = value;
  }

  T get() {
    return value;
  }
}

@Trusted
final class Locker {
  @Secret private final String code = Outside.text();
  private final Box<String> content = new Box<>();
  private final Box<String> label = new Box<>();

  void fill(String text) {
    content.set(code);
    label.set(text);
  }

  String label() {
    return label.get();
  }
}
