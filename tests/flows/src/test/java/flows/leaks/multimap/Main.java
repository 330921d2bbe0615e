package flows.leaks.multimap;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The secret is added to a list that a map makes on demand. */
public final class Main {
  public static void main(String[] args) {
    Index index = new Index();
    index.add("ada");
    System.out.println(index.find("ada"));
  }
}

@Trusted
final class Index {
  @Secret private final String card = Outside.text();
  private final Map<String, List<String>> byOwner = new ConcurrentHashMap<>();

  void add(String owner) {
    byOwner.computeIfAbsent(owner, key -> new ArrayList<>()).add(card);
  }

  List<String> find(String owner) {
    return byOwner.getOrDefault(owner, List.of());
  }
}
