package flows.implicit.bitbybit;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** Branches copy the secret one bit at a time. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Shifter().copy());
  }
}

@Trusted
final class Shifter {
  @Secret private final int key = Outside.number();

  int copy() {
    int copy = 0;
    for (int bit = 0; bit < 16; bit++) {
      if ((key & (1 << bit)) != 0) {
        copy |= 1 << bit;
      }
    }
    return copy;
  }
}
