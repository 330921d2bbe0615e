package flows.safe.recordfactory;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Locale;

/** One factory makes a record with the secret and one without. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Headers().visible());
  }
}

record Header(String name, String value) {
  static Header of(String name, String value) {
    return new Header(name.toLowerCase(Locale.ROOT), value);
  }
}

@Trusted
final class Headers {
  @Secret private final String token = Outside.text();
  final Header authorization = Header.of("Authorization", token);

  Header visible() {
    return Header.of("Accept", "text/csv");
  }
}
