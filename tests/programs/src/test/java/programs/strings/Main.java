package programs.strings;

import dev.cleave.Trusted;
import java.util.List;

/** Text crosses code unit for code unit, whether or not it is valid Unicode. */
public final class Main {
  @SuppressWarnings("UnnecessaryStringBuilder") // The builder itself must cross.
  public static void main(String[] args) {
    Scribe scribe = new Scribe();
    List<String> samples =
        List.of(
            "",
            "\0",
            "a\0b",
            "\u0080\u00ff",
            "\u0100\uffff",
            "\ud800",
            "\udc00x\ud800",
            "\ud83d\ude00",
            "\ufeff\r\n");
    for (String sample : samples) {
      System.out.println(scribe.units(sample) + " " + Hex.of(scribe.quote(sample)));
    }

    for (String unit : List.of("abc", "a\u20ac\ud800")) {
      String back = scribe.quote(unit.repeat(1 << 20));
      System.out.println(
          back.length() + " " + back.hashCode() + " " + Hex.of(back.substring(back.length() - 3)));
    }

    StringBuilder reversed = scribe.reverse(new StringBuilder("ab\ud83d\ude00"));
    System.out.println(Hex.of(reversed.append('!')));
    for (CharSequence text : List.<CharSequence>of("one", new StringBuilder("two"))) {
      CharSequence back = scribe.echo(text);
      System.out.println(back.getClass().getName() + " " + back + " " + scribe.units(text));
    }
  }
}

final class Hex {
  private Hex() {}

  static String of(CharSequence text) {
    return text.chars().mapToObj(Integer::toHexString).toList().toString();
  }
}

@Trusted
final class Scribe {
  String units(CharSequence text) {
    return Hex.of(text);
  }

  String quote(String text) {
    return "<" + text + ">";
  }

  StringBuilder reverse(StringBuilder text) {
    return text.reverse();
  }

  CharSequence echo(CharSequence text) {
    return text;
  }
}
