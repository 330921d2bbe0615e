package libraries.text;

import dev.cleave.Trusted;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;

/** What the build folds away for plain programs comes back for one that needs it. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(Inside.run("ΟΔΟΣ  ΣΑΣ", "25.0.3+9", 1234567.891));
  }
}

@Trusted
final class Inside {
  static String run(String words, String version, double amount) {
    return Arrays.toString(words.toLowerCase(Locale.ROOT).split("\\s+"))
        + Normalizer.normalize("ﬁé", Normalizer.Form.NFKD).length()
        + Runtime.Version.parse(version).build()
        + String.format(" %,d %.2f", (long) amount, amount);
  }
}
