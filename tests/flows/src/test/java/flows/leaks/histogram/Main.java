package flows.leaks.histogram;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Arrays;

/** The secret picks the element that is written. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(Arrays.toString(new Survey().histogram()));
  }
}

@Trusted
final class Survey {
  @Secret private final int age = Outside.number();

  int[] histogram() {
    int[] counts = new int[10];
    counts[age % 10]++;
    return counts;
  }
}
