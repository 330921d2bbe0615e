package programs.interfaces;

import dev.cleave.Trusted;
import java.util.List;
import java.util.function.Supplier;

/** Calls through interfaces reach a trusted class by default methods and bridge methods alike. */
public final class Main {
  public static void main(String[] args) {
    Radix hex = new Radix(16);
    Codec<Long, String> codec = hex;
    System.out.println(hex.encode(255L) + " " + codec.encode(Long.MIN_VALUE));
    System.out.println(codec.decode("-7f") + " " + codec.roundTrips(1L << 40));
    System.out.println(codec.encodeAll(List.of(10L, 11L, 4096L)));

    Named named = hex;
    System.out.println(named.name() + " " + codec.name());
    Supplier<Number> supplier = hex;
    System.out.println("encoded " + supplier.get() + " values");
    System.out.println(callRaw(codec, 12L) + " " + callRaw(codec, "twelve"));
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // Only a raw call can fail the cast in a bridge.
  private static Object callRaw(Codec codec, Object value) {
    try {
      return codec.encode(value);
    } catch (ClassCastException e) {
      return "refused";
    }
  }
}

interface Named {
  default String name() {
    return "named";
  }
}

interface Codec<A, B> {
  B encode(A value);

  A decode(B code);

  default String name() {
    return "codec";
  }

  default boolean roundTrips(A value) {
    return decode(encode(value)).equals(value);
  }

  default List<B> encodeAll(List<A> values) {
    return values.stream().map(this::encode).toList();
  }
}

@Trusted
final class Radix implements Codec<Long, String>, Named, Supplier<Number> {
  private final int base;
  private int uses;

  Radix(int base) {
    this.base = base;
  }

  @Override
  public String encode(Long value) {
    uses++;
    return Long.toString(value, base);
  }

  @Override
  public Long decode(String code) {
    return Long.parseLong(code, base);
  }

  @Override
  public String name() {
    return Named.super.name() + "-" + Codec.super.name() + "-" + base;
  }

  @Override
  public Integer get() {
    return uses;
  }
}
