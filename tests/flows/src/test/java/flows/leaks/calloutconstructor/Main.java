package flows.leaks.calloutconstructor;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import flows.Outside;

/** A record with the secret goes to the constructor of an untrusted class. */
public final class Main {
  public static void main(String[] args) {
    new Clinic().discharge();
  }
}

record Letter(String to, String body) {}

@Untrusted
final class PrintJob {
  private final Letter letter;

  PrintJob(Letter letter) {
    this.letter = letter;
  }

  void submit() {
    System.out.println(letter);
  }
}

@Trusted
final class Clinic {
  @Secret private final String findings = Outside.text();

  void discharge() {
    new PrintJob(new Letter("Dr Snow", findings)).submit();
  }
}
