package flows.leaks.template;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Locale;

/** The secret replaces a placeholder in the host's template. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Templates().fill("Dear customer, your PIN is {pin}."));
  }
}

@Trusted
final class Templates {
  @Secret private final int pin = Outside.number();

  String fill(String template) {
    return template.replace("{pin}", Integer.toString(pin)).toUpperCase(Locale.ROOT);
  }
}
