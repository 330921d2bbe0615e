package flows.leaks.regex;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A regular expression picks out a part of the secret. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Receipt().lastFour());
  }
}

@Trusted
final class Receipt {
  private static final Pattern TAIL = Pattern.compile("(\\d{4})$");
  @Secret private final String card = Outside.text();

  String lastFour() {
    Matcher matcher = TAIL.matcher(card);
    return matcher.find() ? matcher.group(1) : "";
  }
}
