package flows.safe.recordcomponent;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The public component of a record is returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Registry().describe());
  }
}

record Patient(String name, @Secret String insuranceNumber) {}

@Trusted
final class Registry {
  private final Patient patient = new Patient("Ada", Outside.text());

  String describe() {
    return "admitted " + patient.name();
  }
}
