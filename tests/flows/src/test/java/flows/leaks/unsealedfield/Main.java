package flows.leaks.unsealedfield;

import dev.cleave.Enclave;
import dev.cleave.Trusted;
import flows.Outside;
import java.nio.ByteBuffer;

/** A number is parsed from unsealed data, and a later call returns it. */
public final class Main {
  public static void main(String[] args) {
    Payroll payroll = new Payroll();
    payroll.restore(payroll.save());
    System.out.println(payroll.monthly());
  }
}

@Trusted
final class Payroll {
  private int salary;

  byte[] save() {
    return Enclave.seal(ByteBuffer.allocate(4).putInt(Outside.number()).array());
  }

  void restore(byte[] sealed) {
    salary = ByteBuffer.wrap(Enclave.unseal(sealed)).getInt();
  }

  double monthly() {
    return salary / 12.0;
  }
}
