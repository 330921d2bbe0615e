package programs.constantnames;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Trusted;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Properties;
import java.util.function.IntUnaryOperator;

/** A resource or class that trusted code names by a constant is there inside. */
public final class Main {
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Tariff tariff = new Tariff();
    for (String zone : List.of("home", "abroad", "moon")) {
      System.out.println(zone + " " + tariff.price(zone, 7));
    }
    System.out.println(tariff.notice("Ann"));
    System.out.println(tariff.hasDiscounts());
  }
}

/** No code refers to this class but by its name. */
final class RoundUp implements IntUnaryOperator {
  @Override
  public int applyAsInt(int cents) {
    return (cents + 9) / 10 * 10;
  }
}

@Trusted
final class Tariff {
  private final Properties rates = new Properties();
  private final IntUnaryOperator rounding;

  Tariff() throws IOException, ReflectiveOperationException {
    try (InputStream in = Tariff.class.getResourceAsStream("rates.properties")) {
      rates.load(in);
    }
    rounding =
        Class.forName("programs.constantnames.RoundUp")
            .asSubclass(IntUnaryOperator.class)
            .getDeclaredConstructor()
            .newInstance();
  }

  int price(String zone, int minutes) {
    return rounding.applyAsInt(minutes * Integer.parseInt(rates.getProperty(zone, "0")));
  }

  String notice(String customer) throws IOException {
    ClassLoader loader = Tariff.class.getClassLoader();
    try (InputStream in = loader.getResourceAsStream("programs/constantnames/notice.txt")) {
      return new String(in.readAllBytes(), UTF_8).strip().replace("{customer}", customer);
    }
  }

  boolean hasDiscounts() {
    return Tariff.class.getResource("discounts.properties") != null;
  }
}
