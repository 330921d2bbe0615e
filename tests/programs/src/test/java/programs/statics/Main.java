package programs.statics;

import dev.cleave.Trusted;

/** A trusted class is initialized once, on first use, and stays broken if that fails. */
public final class Main {
  public static void main(String[] args) {
    System.out.println("a constant initializes nothing: " + Tickets.PREFIX);
    System.out.println(Tickets.next());
    System.out.println(Tickets.next());
    Tickets.skip(40);
    System.out.println(new Tickets().peek());
    System.out.println(Tickets.next());

    for (int attempt = 1; attempt <= 2; attempt++) {
      try {
        System.out.println(Broken.limit());
      } catch (ExceptionInInitializerError e) {
        System.out.println("attempt " + attempt + " failed to initialize: " + e.getCause());
      } catch (NoClassDefFoundError e) {
        System.out.println("attempt " + attempt + " found the class broken");
      }
    }
    System.out.println(Tickets.next());
  }
}

@Trusted
class Office {
  static {
    System.out.println("Office initializes");
  }

  static int announce(String field, int value) {
    System.out.println(field + " = " + value);
    return value;
  }
}

@Trusted
final class Tickets extends Office {
  static final String PREFIX = "T-";
  private static int counter = announce("counter", 100);

  static {
    System.out.println("Tickets initializes at " + counter);
  }

  private static final int STEP = announce("STEP", 2);

  static String next() {
    counter += STEP;
    return PREFIX + counter;
  }

  static void skip(int count) {
    counter += count;
  }

  int peek() {
    return counter;
  }
}

@Trusted
final class Broken {
  private static final int LIMIT = load();

  private Broken() {}

  private static int load() {
    System.out.println("Broken initializes");
    throw new IllegalStateException("no limit is set");
  }

  static int limit() {
    return LIMIT;
  }
}
