package flows.leaks.unsealed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Enclave;
import dev.cleave.Trusted;
import flows.Outside;

/** An entry unseals what the host stored, and returns it. */
public final class Main {
  public static void main(String[] args) {
    Archive archive = new Archive();
    System.out.println(archive.open(archive.export()));
  }
}

@Trusted
final class Archive {
  byte[] export() {
    return Enclave.seal(Outside.bytes());
  }

  String open(byte[] sealed) {
    return new String(Enclave.unseal(sealed), UTF_8);
  }
}
