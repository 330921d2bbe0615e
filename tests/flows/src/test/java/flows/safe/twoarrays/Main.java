package flows.safe.twoarrays;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Arrays;

/** The secret is copied into one array, and the other is returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(Arrays.toString(new Frames().header(new byte[] {1, 2, 3, 4})));
  }
}

@Trusted
final class Frames {
  @Secret private final byte[] key = Outside.bytes();
  final byte[] body = new byte[16];

  byte[] header(byte[] prefix) {
    byte[] header = new byte[4];
    System.arraycopy(prefix, 0, header, 0, 4);
    System.arraycopy(key, 0, body, 0, 16);
    return header;
  }
}
