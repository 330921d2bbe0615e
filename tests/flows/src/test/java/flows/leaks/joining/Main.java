package flows.leaks.joining;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stream flattens and joins lists, of which one has the secret. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Command().line());
  }
}

@Trusted
final class Command {
  @Secret private final String password = Outside.text();

  String line() {
    return Stream.of(List.of("-u", "ada"), List.of("-p", password))
        .flatMap(List::stream)
        .collect(Collectors.joining(" "));
  }
}
