package flows.leaks.getchars;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A string copies the secret into an array that is then returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Display().line());
  }
}

@Trusted
final class Display {
  @Secret private final String card = Outside.text();

  char[] line() {
    char[] line = "****************".toCharArray();
    card.getChars(12, 16, line, 12);
    return line;
  }
}
