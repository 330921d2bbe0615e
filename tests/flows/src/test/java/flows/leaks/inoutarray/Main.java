package flows.leaks.inoutarray;

import dev.cleave.InOut;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Arrays;

/** The secret is copied into the caller's array. */
public final class Main {
  public static void main(String[] args) {
    byte[] buffer = new byte[16];
    new Device().read(buffer);
    System.out.println(Arrays.toString(buffer));
  }
}

@Trusted
final class Device {
  @Secret private final byte[] key = Outside.bytes();

  void read(@InOut byte[] buffer) {
    System.arraycopy(key, 0, buffer, 0, buffer.length);
  }
}
