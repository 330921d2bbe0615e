package flows.implicit.dispatch;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The secret decides which implementation answers. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Insurer().plan());
  }
}

interface Plan {
  String name();
}

final class Basic implements Plan {
  @Override
  public String name() {
    return "basic";
  }
}

final class Premium implements Plan {
  @Override
  public String name() {
    return "premium";
  }
}

@Trusted
final class Insurer {
  @Secret private final int risk = Outside.number();

  String plan() {
    Plan plan = risk > 5000 ? new Premium() : new Basic();
    return plan.name();
  }
}
