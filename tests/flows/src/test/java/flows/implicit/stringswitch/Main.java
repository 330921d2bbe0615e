package flows.implicit.stringswitch;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A switch on a secret string picks the line that is printed. */
public final class Main {
  public static void main(String[] args) {
    new Ward().route();
  }
}

@Trusted
final class Ward {
  @Secret private final String diagnosis = Outside.text();

  void route() {
    switch (diagnosis.substring(0, 2)) {
      case "41" -> System.out.println("to cardiology");
      case "73" -> System.out.println("to oncology");
      default -> System.out.println("to reception");
    }
  }
}
