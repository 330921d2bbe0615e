package programs.trustedenums;

import dev.cleave.Trusted;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** The constants of a trusted enum keep their state inside and act as an enum outside. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(Journal.INSTANCE.add("first"));
    System.out.println(Journal.valueOf("INSTANCE").add("second"));

    for (Mask mask : Mask.values()) {
      String kind =
          switch (mask) {
            case TAIL -> "partial";
            case FULL -> "total";
          };
      System.out.println(mask.name() + " " + kind + " " + mask.apply("4111222233334444"));
      System.out.println(Journal.INSTANCE.add(mask));
    }
    System.out.println(Mask.forLength(3) == Mask.FULL);
    System.out.println(Mask.forLength(16).compareTo(Mask.FULL));
    System.out.println(EnumSet.complementOf(EnumSet.of(Mask.forLength(16))));
  }
}

@Trusted
@SuppressWarnings("ImmutableEnumChecker") // A singleton with state is the point.
enum Journal {
  INSTANCE;
  private final List<String> lines = new ArrayList<>();

  String add(Object line) {
    lines.add(line.toString());
    return lines.toString();
  }
}

@Trusted
enum Mask {
  TAIL('*') {
    @Override
    String apply(String text) {
      return cover(text.length() - 4) + text.substring(text.length() - 4);
    }
  },
  FULL('#') {
    @Override
    String apply(String text) {
      return cover(text.length());
    }
  };
  private final char symbol;

  Mask(char symbol) {
    this.symbol = symbol;
  }

  static Mask forLength(int length) {
    return length > 8 ? TAIL : FULL;
  }

  abstract String apply(String text);

  String cover(int length) {
    return String.valueOf(symbol).repeat(length);
  }
}
