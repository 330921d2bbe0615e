package flows.leaks.bufferalias;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/** The secret is put into a buffer, and the array behind it is returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(HexFormat.of().formatHex(new Packet().encode()));
  }
}

@Trusted
final class Packet {
  @Secret private final byte[] key = Outside.bytes();

  byte[] encode() {
    byte[] packet = new byte[20];
    ByteBuffer.wrap(packet).putInt(16).put(key);
    return packet;
  }
}
