package flows.leaks.reflectedmethod;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The host names the getter that reflection calls, and it is the secret one. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Inspector().call("card"));
  }
}

final class Customer {
  @Secret private final String card = Outside.text();

  String card() {
    return card;
  }

  String name() {
    return "Ada";
  }
}

@Trusted
final class Inspector {
  private final Customer customer = new Customer();

  String call(String name) throws ReflectiveOperationException {
    return (String) Customer.class.getDeclaredMethod(name).invoke(customer);
  }
}
