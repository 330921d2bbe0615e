package libraries.locales;

import dev.cleave.Trusted;
import java.nio.charset.Charset;
import java.text.BreakIterator;
import java.text.Collator;
import java.text.MessageFormat;
import java.text.Normalizer;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Numbers, dates, sorting and case in several languages. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.run(1234567.891));
  }
}

@Trusted
final class Inside {
  static String run(double amount) {
    Locale turkish = Locale.forLanguageTag("tr-TR");
    List<String> words = new ArrayList<>(List.of("Zebra", "Äpfel", "apfel"));
    words.sort(Collator.getInstance(Locale.GERMANY));
    BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.US);
    sentences.setText("One. Two.");
    return Arrays.asList(
            NumberFormat.getCurrencyInstance(Locale.GERMANY).format(amount),
            String.format(Locale.FRANCE, "%,.2f", amount),
            LocalDate.of(2026, 3, 1)
                .format(
                    DateTimeFormatter.ofLocalizedDate(FormatStyle.FULL).withLocale(Locale.JAPAN)),
            "TITLE".toLowerCase(turkish),
            "ΟΔΟΣ".toLowerCase(Locale.ROOT),
            words,
            turkish.getDisplayName(Locale.FRANCE),
            new MessageFormat("{0,number,percent} {1,choice,0#none|1#some}", turkish)
                .format(new Object[] {0.5, 1}),
            Normalizer.normalize("é", Normalizer.Form.NFD).length(),
            sentences.next(),
            Character.getName('é'),
            "é€".getBytes(Charset.forName("windows-1252")).length,
            "日本".getBytes(Charset.forName("Shift_JIS")).length)
        .toString();
  }
}
