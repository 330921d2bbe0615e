package flows.leaks.listcopy;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The secret passes through a list, a sorted set and a view. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Contacts().all());
  }
}

@Trusted
final class Contacts {
  @Secret private final String unlisted = Outside.text();

  List<String> all() {
    List<String> numbers = new ArrayList<>();
    numbers.add("112");
    numbers.add(unlisted);
    Set<String> sorted = new TreeSet<>(numbers);
    return Collections.unmodifiableList(new ArrayList<>(sorted));
  }
}
