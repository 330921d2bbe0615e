package dev.cleave.script.internal.tape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.script.ScriptException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decodes a script's values for Java. The script is trusted, so its tapes are not checked. */
public final class TapeReader {
  private final ByteBuffer in;
  private final Handles handles;
  private final boolean hasOneNumberType;
  private final List<@Nullable Object> numbered = new ArrayList<>();

  private TapeReader(byte[] tape, Handles handles, boolean hasOneNumberType) {
    this.hasOneNumberType = hasOneNumberType;
    in = ByteBuffer.wrap(tape).order(ByteOrder.LITTLE_ENDIAN);
    this.handles = handles;
  }

  /** A request or a reply, each of which is a list. */
  public static List<?> read(byte[] tape, Handles handles, boolean hasOneNumberType) {
    return (List<?>) requireNonNull(new TapeReader(tape, handles, hasOneNumberType).value());
  }

  private @Nullable Object value() {
    byte tag = in.get();
    return switch (tag) {
      case Tag.NULL, Tag.UNDEFINED -> null;
      case Tag.FALSE, Tag.TRUE -> tag == Tag.TRUE;
      case Tag.INT -> in.getInt();
      case Tag.DOUBLE -> real();
      case Tag.BIG -> narrowed(new BigInteger(bytes()));
      case Tag.STRING -> string();
      case Tag.BYTES -> numbered(bytes());
      case Tag.LIST -> list(this::value);
      case Tag.INTS -> list(in::getInt);
      case Tag.DOUBLES -> list(this::real);
      case Tag.DICTIONARY -> map(in.getInt());
      case Tag.AGAIN -> numbered.get(in.getInt());
      case Tag.TYPED -> typed(new String(bytes(), UTF_8));
      case Tag.SENDERS -> reference(in.getInt());
      case Tag.RECEIVERS -> handles.exported(in.getInt());
      default -> throw new IllegalStateException("a script's message is malformed");
    };
  }

  /** Whether JavaScript's engine holds a whole number as a double is its own affair. */
  private Object real() {
    double number = in.getDouble();
    boolean whole =
        Double.compare(number, (double) (long) number) == 0
            && Math.abs(number) <= TapeWriter.MOST_EXACT;
    return hasOneNumberType && whole ? narrowed(BigInteger.valueOf((long) number)) : number;
  }

  private static Object narrowed(BigInteger number) {
    if (number.bitLength() < Integer.SIZE) {
      return number.intValue();
    }
    return number.bitLength() < Long.SIZE ? number.longValue() : number;
  }

  private Object reference(int handle) {
    // What describes it is for a script's proxy.
    value();
    return handles.imported(handle);
  }

  private Object typed(String kind) {
    if (kind.equals("map")) {
      return map(in.getInt() / 2);
    }
    int index = numbered.size();
    List<@Nullable Object> parts = list(this::value);
    if (!kind.equals("error")) {
      return parts;
    }
    Object error = new ScriptException(String.valueOf(parts.get(0)), String.valueOf(parts.get(1)));
    numbered.set(index, error);
    return error;
  }

  private List<@Nullable Object> list(Supplier<@Nullable Object> element) {
    List<@Nullable Object> list = numbered(new ArrayList<@Nullable Object>());
    for (int count = in.getInt(); count > 0; count--) {
      list.add(element.get());
    }
    return list;
  }

  private Object map(int pairs) {
    Map<@Nullable Object, @Nullable Object> map =
        numbered(new LinkedHashMap<@Nullable Object, @Nullable Object>());
    for (int i = 0; i < pairs; i++) {
      map.put(value(), value());
    }
    return map;
  }

  private String string() {
    char[] chars = new char[in.getInt()];
    in.asCharBuffer().get(chars);
    in.position(in.position() + Character.BYTES * chars.length);
    return new String(chars);
  }

  private byte[] bytes() {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }

  private <T> T numbered(T value) {
    numbered.add(value);
    return value;
  }
}
