package programs.textprocessing;

import dev.cleave.Trusted;
import java.nio.charset.Charset;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Streams, regular expressions, locale data and extended charsets all work inside. */
public final class Main {
  public static void main(String[] args) {
    Editor editor = new Editor();
    System.out.println(editor.wordsByLength("The quick fox, the lazy dog and THE end"));
    System.out.println(editor.redact("ann@example.org wrote to bob@example.com"));
    System.out.println(editor.german(1234567.891, LocalDate.of(2024, 10, 3)));
    System.out.println(editor.turkishUpper("title").chars().boxed().toList());

    byte[] ebcdic = editor.toEbcdic("Hello, 42");
    System.out.println(HexFormat.of().formatHex(ebcdic));
    String roman = editor.fromMacRoman(new byte[] {(byte) 0x80, (byte) 0xa5, 'z'});
    System.out.println(roman.chars().mapToObj(Integer::toHexString).toList());
  }
}

@Trusted
final class Editor {
  private static final Pattern ADDRESS = Pattern.compile("(?<user>\\p{L}+)@(?<domain>[\\w.]+)");

  Map<Integer, List<String>> wordsByLength(String text) {
    return Pattern.compile("\\W+")
        .splitAsStream(text)
        .map(word -> word.toLowerCase(Locale.ROOT))
        .distinct()
        .sorted()
        .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.toList()));
  }

  String redact(String text) {
    return ADDRESS.matcher(text).replaceAll(match -> match.group(1).charAt(0) + "***@${domain}");
  }

  List<String> german(double amount, LocalDate date) {
    return List.of(
        String.format(Locale.GERMANY, "%,.2f", amount),
        NumberFormat.getIntegerInstance(Locale.GERMANY).format(amount),
        DateTimeFormatter.ofPattern("EEEE, d. MMMM uuuu", Locale.GERMANY).format(date));
  }

  String turkishUpper(String text) {
    return text.toUpperCase(Locale.forLanguageTag("tr"));
  }

  byte[] toEbcdic(String text) {
    return text.getBytes(Charset.forName("IBM037"));
  }

  String fromMacRoman(byte[] bytes) {
    return new String(bytes, Charset.forName("x-MacRoman"));
  }
}
