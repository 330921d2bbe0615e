package flows.safe.inheritance;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** Two subclasses share a field, and only the public one is shown. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Folder().cover());
  }
}

abstract class Document {
  private final String text;

  Document(String text) {
    this.text = text;
  }

  String summary() {
    return kind() + ": " + text;
  }

  abstract String kind();
}

final class Passport extends Document {
  Passport(String number) {
    super(number);
  }

  @Override
  String kind() {
    return "passport";
  }
}

final class Leaflet extends Document {
  Leaflet(String title) {
    super(title);
  }

  @Override
  String kind() {
    return "leaflet";
  }
}

@Trusted
final class Folder {
  @Secret private final String number = Outside.text();
  String index = "";

  String cover() {
    index = new Passport(number).summary();
    return new Leaflet("Travel").summary();
  }
}
