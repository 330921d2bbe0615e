package flows.leaks.provisioned;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Enclave;
import dev.cleave.Trusted;

/** A provisioned secret is returned as text. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Gateway().apiKey());
  }
}

@Trusted
final class Gateway {
  String apiKey() {
    return new String(Enclave.secret("api-key"), UTF_8);
  }
}
