package flows.leaks.strategy;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Map;

/** One of two implementations passes the secret on. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Viewer().show("plain"));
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
  private final Map<String, Mask> masks = Map.of("stars", new Stars(), "plain", new Plain());

  String show(String style) {
    return masks.get(style).apply(card);
  }
}
