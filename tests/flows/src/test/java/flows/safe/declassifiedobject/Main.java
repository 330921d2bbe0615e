package flows.safe.declassifiedobject;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** A record is declassified with the list that it holds. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Study().publish().title());
  }
}

record Findings(String title, List<Integer> buckets) {}

@Trusted
final class Study {
  @Secret private final int cases = Outside.number();

  Findings publish() {
    List<Integer> buckets = new ArrayList<>();
    buckets.add(cases / 1000);
    return Enclave.declassify(new Findings("cases by thousand", buckets));
  }
}
