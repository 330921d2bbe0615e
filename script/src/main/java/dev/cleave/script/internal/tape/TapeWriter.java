package dev.cleave.script.internal.tape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.script.Script;
import dev.cleave.script.ScriptException;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Encodes Java's values for a script. */
public final class TapeWriter {
  /** Beyond this a JavaScript number would lose digits. */
  static final long MOST_EXACT = (1L << 53) - 1;

  private final @Nullable Handles handles;
  private final boolean hasOneNumberType;
  private final IdentityHashMap<Object, Integer> numbered = new IdentityHashMap<>();
  private ByteBuffer out = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

  private TapeWriter(@Nullable Handles handles, boolean hasOneNumberType) {
    this.handles = handles;
    this.hasOneNumberType = hasOneNumberType;
  }

  /** If the language {@code hasOneNumberType}, a long goes as a double while that is exact. */
  public static byte[] write(Object value, Handles handles, boolean hasOneNumberType) {
    TapeWriter writer = new TapeWriter(handles, hasOneNumberType);
    writer.value(value);
    return writer.bytes();
  }

  /** The reply to a call that ended with an exception. */
  public static byte[] thrown(Throwable thrown) {
    TapeWriter writer = new TapeWriter(null, false);
    writer.tag(Tag.LIST, Integer.BYTES).putInt(2);
    writer.value("thrown");
    writer.typed("error", 2);
    writer.value(thrown instanceof ScriptException own ? own.type() : "Error");
    writer.value(Objects.requireNonNullElse(thrown.getMessage(), thrown.getClass().getName()));
    return writer.bytes();
  }

  private byte[] bytes() {
    return Arrays.copyOf(out.array(), out.position());
  }

  private void value(@Nullable Object value) {
    if (value == null) {
      tag(Tag.NULL, 0);
    } else if (value instanceof Boolean truth) {
      tag(truth ? Tag.TRUE : Tag.FALSE, 0);
    } else if (value instanceof Number number) {
      number(number);
    } else if (value instanceof CharSequence || value instanceof Character) {
      String text = value.toString();
      tag(Tag.STRING, Integer.BYTES + 2 * text.length()).putInt(text.length());
      for (int i = 0; i < text.length(); i++) {
        out.putChar(text.charAt(i));
      }
    } else if (value instanceof Handles.Remote remote) {
      tag(Tag.RECEIVERS, Integer.BYTES).putInt(remote.handleIn(requireNonNull(handles)));
    } else if (value instanceof Script.Callback) {
      tag(Tag.SENDERS, Integer.BYTES).putInt(requireNonNull(handles).export(value));
      value(null);
    } else {
      Integer earlier = numbered.putIfAbsent(value, numbered.size());
      if (earlier == null) {
        container(value);
      } else {
        tag(Tag.AGAIN, Integer.BYTES).putInt(earlier);
      }
    }
  }

  private void number(Number number) {
    if (number instanceof Double || number instanceof Float) {
      tag(Tag.DOUBLE, Double.BYTES).putDouble(number.doubleValue());
    } else if (number instanceof BigInteger big) {
      bytes(Tag.BIG, big.toByteArray());
    } else if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
      tag(Tag.INT, Integer.BYTES).putInt(number.intValue());
    } else if (number instanceof Long whole) {
      if (whole.intValue() == whole) {
        number(whole.intValue());
      } else if (hasOneNumberType && whole >= -MOST_EXACT && whole <= MOST_EXACT) {
        number(whole.doubleValue());
      } else {
        number(BigInteger.valueOf(whole));
      }
    } else {
      throw cannotCross(number);
    }
  }

  private void container(Object value) {
    if (value instanceof byte[] bytes) {
      bytes(Tag.BYTES, bytes);
    } else if (value instanceof Collection<?> elements) {
      tag(Tag.LIST, Integer.BYTES).putInt(elements.size());
      elements.forEach(this::value);
    } else if (value instanceof Map<?, ?> map) {
      dictionary(map);
    } else if (value.getClass().isArray()) {
      tag(Tag.LIST, Integer.BYTES).putInt(Array.getLength(value));
      for (int i = 0; i < Array.getLength(value); i++) {
        value(Array.get(value, i));
      }
    } else {
      throw cannotCross(value);
    }
  }

  /** The keys of a JavaScript object are strings, so any other makes it a {@code Map}. */
  private void dictionary(Map<?, ?> map) {
    if (hasOneNumberType && !map.keySet().stream().allMatch(key -> key instanceof String)) {
      typed("map", 2 * map.size());
    } else {
      tag(Tag.DICTIONARY, Integer.BYTES).putInt(map.size());
    }
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      value(entry.getKey());
      value(entry.getValue());
    }
  }

  private void typed(String kind, int count) {
    bytes(Tag.TYPED, kind.getBytes(UTF_8));
    room(Integer.BYTES).putInt(count);
  }

  private void bytes(byte tag, byte[] bytes) {
    tag(tag, Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
  }

  private ByteBuffer tag(byte tag, int following) {
    return room(1 + following).put(tag);
  }

  private ByteBuffer room(int bytes) {
    if (out.remaining() < bytes) {
      out =
          ByteBuffer.allocate(2 * (out.position() + bytes))
              .order(ByteOrder.LITTLE_ENDIAN)
              .put(out.flip());
    }
    return out;
  }

  private static IllegalArgumentException cannotCross(Object value) {
    return new IllegalArgumentException(
        "A "
            + value.getClass().getName()
            + " cannot be given to a script. Pass a number, string, byte[], list or map, or a"
            + " Script.Callback.");
  }
}
