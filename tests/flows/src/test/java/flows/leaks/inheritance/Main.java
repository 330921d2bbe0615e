package flows.leaks.inheritance;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** An inherited method returns what an override supplies. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Passport().summary());
  }
}

abstract class Document {
  abstract String number();

  String summary() {
    return "document " + number();
  }
}

@Trusted
final class Passport extends Document {
  @Secret private final String number = Outside.text();

  @Override
  String number() {
    return number;
  }
}
