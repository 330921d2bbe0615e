package flows.leaks.inoutlist;

import dev.cleave.InOut;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** The secret is added to the caller's list. */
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

  void annotate(@InOut List<String> notes) {
    notes.add("seen");
    notes.add(patientId);
  }
}
