package flows.leaks.checksum;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.zip.CRC32;

/** A checksum does not release a secret. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Blocks().checksum());
  }
}

@Trusted
final class Blocks {
  @Secret private final byte[] block = Outside.bytes();

  long checksum() {
    CRC32 crc = new CRC32();
    crc.update(block);
    return crc.getValue();
  }
}
