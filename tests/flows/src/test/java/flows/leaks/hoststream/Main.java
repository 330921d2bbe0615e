package flows.leaks.hoststream;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;

/** The secret is written to the host's stream through a wrapper. */
public final class Main {
  public static void main(String[] args) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Ledger().export(out);
    System.out.println(HexFormat.of().formatHex(out.toByteArray()));
  }
}

@Trusted
final class Ledger {
  @Secret private final int balance = Outside.number();

  void export(OutputStream out) throws IOException {
    DataOutputStream data = new DataOutputStream(out);
    data.writeInt(balance);
    data.flush();
  }
}
