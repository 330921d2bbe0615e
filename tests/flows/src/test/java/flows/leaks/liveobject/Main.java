package flows.leaks.liveobject;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A returned anonymous object reads the secret digit by digit. */
public final class Main {
  public static void main(String[] args) {
    Cursor cursor = new Tape().open();
    System.out.println(cursor.next());
    System.out.println(cursor.next());
  }
}

interface Cursor {
  char next();
}

@Trusted
final class Tape {
  @Secret private final String digits = Outside.text();

  Cursor open() {
    return new Cursor() {
      private int position;

      @Override
      public char next() {
        return digits.charAt(position++);
      }
    };
  }
}
