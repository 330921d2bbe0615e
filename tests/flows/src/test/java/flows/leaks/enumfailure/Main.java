package flows.leaks.enumfailure;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The JDK quotes the name that is no constant of an enum. */
public final class Main {
  public static void main(String[] args) {
    new Triage().classify();
  }
}

enum Diagnosis {
  FLU,
  MEASLES
}

@Trusted
final class Triage {
  @Secret private final String code = Outside.text();
  Diagnosis diagnosis = Diagnosis.FLU;

  void classify() {
    diagnosis = Diagnosis.valueOf(code);
  }
}
