package flows.safe.mapkeys;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The values of a map are secret, and its keys are listed. */
public final class Main {
  public static void main(String[] args) {
    Vault vault = new Vault();
    vault.store("database");
    System.out.println(vault.names());
  }
}

@Trusted
final class Vault {
  @Secret private final String password = Outside.text();
  private final Map<String, String> entries = new TreeMap<>();

  void store(String name) {
    entries.put(name, password);
  }

  List<String> names() {
    return new ArrayList<>(entries.keySet());
  }
}
