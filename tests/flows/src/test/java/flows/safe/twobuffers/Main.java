package flows.safe.twobuffers;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/** One buffer has the secret, and the other is returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(HexFormat.of().formatHex(new Protocol().acknowledge(7)));
  }
}

@Trusted
final class Protocol {
  @Secret private final byte[] key = Outside.bytes();
  final ByteBuffer state = ByteBuffer.allocate(32);

  byte[] acknowledge(int sequence) {
    state.putInt(sequence).put(key);
    return ByteBuffer.allocate(8).putInt(1).putInt(sequence).array();
  }
}
