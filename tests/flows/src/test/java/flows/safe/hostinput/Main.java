package flows.safe.hostinput;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Bytes from the host's stream are mixed into the secret, and their count is returned. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Pool().absorb(new ByteArrayInputStream(new byte[] {1, 2, 3})));
  }
}

@Trusted
final class Pool {
  @Secret private final byte[] state = Outside.bytes();

  int absorb(InputStream in) throws IOException {
    int count = 0;
    for (int next = in.read(); next >= 0; next = in.read()) {
      state[count++ % 16] ^= (byte) next;
    }
    return count;
  }
}
