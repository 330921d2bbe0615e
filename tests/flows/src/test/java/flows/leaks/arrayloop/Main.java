package flows.leaks.arrayloop;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Arrays;

/** A loop masks the secret with a constant. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(Arrays.toString(new Scrambler().scramble()));
  }
}

@Trusted
final class Scrambler {
  @Secret private final byte[] key = Outside.bytes();

  byte[] scramble() {
    byte[] out = new byte[16];
    for (int i = 0; i < out.length; i++) {
      out[i] = (byte) (key[i] ^ 0x5a);
    }
    return out;
  }
}
