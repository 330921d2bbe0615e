package flows.safe.sealed;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** Sealing releases its output, and what is unsealed stays inside. */
public final class Main {
  public static void main(String[] args) {
    Archive archive = new Archive();
    System.out.println(archive.restore(archive.export()));
  }
}

@Trusted
final class Archive {
  @Secret private byte[] records = Outside.bytes();

  byte[] export() {
    return Enclave.seal(records);
  }

  String restore(byte[] sealed) {
    records = Enclave.unseal(sealed);
    return "restored";
  }
}
