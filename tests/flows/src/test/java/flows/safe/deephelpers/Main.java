package flows.safe.deephelpers;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A chain of three helpers is called with the secret and with a public value. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Csv().header());
  }
}

@Trusted
final class Csv {
  @Secret private final String card = Outside.text();
  String row = "";

  String header() {
    row = line("ada", card);
    return line("name", "card");
  }

  private static String line(String first, String second) {
    return cell(first) + "," + cell(second);
  }

  private static String cell(String text) {
    return "'" + escape(text) + "'";
  }

  private static String escape(String text) {
    return text.replace("'", "''");
  }
}
