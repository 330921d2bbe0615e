package flows.safe.twooutputs;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HexFormat;

/** Two in-memory streams take the secret and a public value. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(HexFormat.of().formatHex(new Snapshots().manifest()));
  }
}

@Trusted
final class Snapshots {
  @Secret private final String card = Outside.text();
  byte[] snapshot = {};

  byte[] manifest() throws IOException {
    snapshot = encode(card);
    return encode("version 1");
  }

  private static byte[] encode(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeUTF(text);
    }
    return bytes.toByteArray();
  }
}
