package flows.leaks.mixedarray;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** An array holds public and secret numbers, and the host asks for a secret one. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Registers().read(2));
  }
}

@Trusted
final class Registers {
  @Secret private final int pin = Outside.number();

  int read(int address) {
    int[] registers = {1, 9600, pin};
    return registers[address];
  }
}
