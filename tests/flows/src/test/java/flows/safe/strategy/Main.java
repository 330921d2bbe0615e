package flows.safe.strategy;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The implementation that the host's answer goes through drops the secret. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Viewer().show());
  }
}

interface Mask {
  String apply(String text);
}

final class Stars implements Mask {
  @Override
  public String apply(String text) {
    return "****";
  }
}

final class Plain implements Mask {
  @Override
  public String apply(String text) {
    return text;
  }
}

@Trusted
final class Viewer {
  @Secret private final String card = Outside.text();
  private final Mask forHost = new Stars();
  private final Mask forIssuer = new Plain();
  String request = "";

  String show() {
    request = forIssuer.apply(card);
    return forHost.apply(card);
  }
}
