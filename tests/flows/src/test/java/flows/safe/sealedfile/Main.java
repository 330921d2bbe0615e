package flows.safe.sealedfile;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A granted file gets the sealed secret, and is read back and deleted. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Checkpoint().roundTrip());
  }
}

@Trusted
final class Checkpoint {
  @Secret private final byte[] state = Outside.bytes();

  boolean roundTrip() throws IOException {
    Path file = Outside.file("checkpoint");
    Files.write(file, Enclave.seal(state));
    byte[] again = Enclave.unseal(Files.readAllBytes(file));
    Files.delete(file);
    return Enclave.declassify(Arrays.equals(state, again));
  }
}
