package flows.implicit.callout;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import flows.Outside;

/** The secret decides whether a call goes out. */
public final class Main {
  public static void main(String[] args) {
    new Monitor().check(new Pager());
  }
}

@Untrusted
final class Pager {
  void alert() {
    System.out.println("alert");
  }
}

@Trusted
final class Monitor {
  @Secret private final int pressure = Outside.number();

  void check(Pager pager) {
    if (pressure > 5000) {
      pager.alert();
    }
  }
}
