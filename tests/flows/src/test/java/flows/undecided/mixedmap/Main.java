package flows.undecided.mixedmap;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.HashMap;
import java.util.Map;

/** A map holds public and secret values, and the host asks for a public one. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Settings().get("region"));
  }
}

@Trusted
final class Settings {
  @Secret private final String password = Outside.text();
  private final Map<String, String> values = new HashMap<>();

  Settings() {
    values.put("region", "eu-west");
    values.put("password", password);
  }

  String get(String name) {
    return values.get(name);
  }
}
