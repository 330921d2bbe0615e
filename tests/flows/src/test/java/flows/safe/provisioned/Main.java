package flows.safe.provisioned;

import dev.cleave.Enclave;
import dev.cleave.Trusted;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A provisioned secret keys a MAC, and its version is public. */
public final class Main {
  public static void main(String[] args) throws Exception {
    Webhooks webhooks = new Webhooks();
    System.out.println(webhooks.version() + " " + webhooks.sign(new byte[] {1}).length);
  }
}

@Trusted
final class Webhooks {
  int version() {
    return Enclave.secretVersion("api-key");
  }

  byte[] sign(byte[] body) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(Enclave.secret("api-key"), "HmacSHA256"));
    mac.update(body);
    return mac.doFinal();
  }
}
