package flows.leaks.inoutnested;

import dev.cleave.InOut;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The secret is stored two objects deep in the caller's argument. */
public final class Main {
  public static void main(String[] args) {
    Order order = new Order();
    new Checkout().complete(order);
    System.out.println(order.payment.reference);
  }
}

final class Payment {
  String reference = "";
}

final class Order {
  final Payment payment = new Payment();
}

@Trusted
final class Checkout {
  @Secret private final String card = Outside.text();

  void complete(@InOut Order order) {
    Payment payment = order.payment;
    payment.reference = card;
  }
}
