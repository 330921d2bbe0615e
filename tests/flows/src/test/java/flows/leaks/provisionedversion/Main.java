package flows.leaks.provisionedversion;

import dev.cleave.Enclave;
import dev.cleave.Trusted;
import java.util.HexFormat;
import java.util.Map;

/** One version of a provisioned secret is put into a diagnostic. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Keyring().diagnose());
  }
}

@Trusted
final class Keyring {
  Map<Integer, String> diagnose() {
    int version = Enclave.secretVersion("api-key");
    return Map.of(version, HexFormat.of().formatHex(Enclave.secret("api-key", version)));
  }
}
