package flows.safe.inout;

import dev.cleave.InOut;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** The caller's list gets a public note, and an inner list the secret. */
public final class Main {
  public static void main(String[] args) {
    List<String> notes = new ArrayList<>();
    new Chart().annotate(notes);
    System.out.println(notes);
  }
}

@Trusted
final class Chart {
  @Secret private final String patientId = Outside.text();
  final List<String> file = new ArrayList<>();

  void annotate(@InOut List<String> notes) {
    notes.add("seen");
    file.addAll(notes);
    file.add(patientId);
  }
}
