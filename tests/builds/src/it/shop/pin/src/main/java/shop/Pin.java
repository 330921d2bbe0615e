package shop;

import dev.cleave.Enclave;
import dev.cleave.Trusted;
import java.security.SecureRandom;

@Trusted
public final class Pin {
  private final int digits = new SecureRandom().nextInt(10_000);

  public String check(int guess) {
    return (guess == digits ? "right" : "wrong") + (Enclave.isInside() ? " inside" : " outside");
  }

  public int length() {
    return 4;
  }
}
