package flows.safe.sharedpattern;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One pattern is matched against the secret and against a public text. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Extractor().year("since 1843"));
  }
}

@Trusted
final class Extractor {
  private static final Pattern DIGITS = Pattern.compile("\\d{4}");
  @Secret private final String card = Outside.text();
  String issuer = "";

  String year(String text) {
    issuer = firstGroup(card);
    return firstGroup(text);
  }

  private static String firstGroup(String text) {
    Matcher matcher = DIGITS.matcher(text);
    return matcher.find() ? matcher.group() : "";
  }
}
