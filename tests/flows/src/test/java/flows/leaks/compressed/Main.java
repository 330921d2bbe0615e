package flows.leaks.compressed;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.zip.GZIPOutputStream;

/** Compression does not release a secret. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(HexFormat.of().formatHex(new Backup().compressed()));
  }
}

@Trusted
final class Backup {
  @Secret private final byte[] records = Outside.bytes();

  byte[] compressed() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(records);
    }
    return bytes.toByteArray();
  }
}
