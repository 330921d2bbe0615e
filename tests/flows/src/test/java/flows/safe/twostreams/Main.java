package flows.safe.twostreams;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One stream runs over secrets, and another over public names. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Roster().names());
  }
}

@Trusted
final class Roster {
  @Secret private final List<String> phones = List.of(Outside.text());
  String dialled = "";

  String names() {
    dialled = phones.stream().map(String::strip).collect(Collectors.joining(","));
    return Stream.of(" Ada", "Bob ").map(String::strip).collect(Collectors.joining(","));
  }
}
