package dev.cleave.store.internal.graph;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The JDK's values that have no parts and no identity. Each is written after its tag. */
final class Leaves {
  /** The tag of anything else. */
  static final byte OBJECT = '{';

  private static final byte NULL = '0';

  private Leaves() {}

  /** Returns false, and writes nothing, for what is no leaf. */
  static boolean write(@Nullable Object value, Output out) {
    if (value == null) {
      tag(out, NULL, 0);
    } else if (value instanceof String text) {
      tag(out, 't', 0);
      out.text(text);
    } else if (value instanceof Number number) {
      return write(number, out);
    } else if (value instanceof Boolean flag) {
      tag(out, 'Z', 1).put((byte) (flag ? 1 : 0));
    } else if (value instanceof Character letter) {
      tag(out, 'C', 2).putChar(letter);
    } else if (value instanceof UUID id) {
      tag(out, 'u', 16).putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
    } else if (value instanceof Instant moment) {
      tag(out, 'i', 12).putLong(moment.getEpochSecond()).putInt(moment.getNano());
    } else if (value instanceof Duration span) {
      tag(out, 'p', 12).putLong(span.getSeconds()).putInt(span.getNano());
    } else if (value instanceof LocalDate date) {
      tag(out, 'y', 8).putLong(date.toEpochDay());
    } else if (value instanceof LocalDateTime time) {
      tag(out, 'w', 16)
          .putLong(time.toLocalDate().toEpochDay())
          .putLong(time.toLocalTime().toNanoOfDay());
    } else {
      return false;
    }
    return true;
  }

  private static boolean write(Number value, Output out) {
    if (value instanceof Integer) {
      tag(out, 'I', 4).putInt(value.intValue());
    } else if (value instanceof Long) {
      tag(out, 'J', 8).putLong(value.longValue());
    } else if (value instanceof Float) {
      tag(out, 'F', 4).putFloat(value.floatValue());
    } else if (value instanceof Double) {
      tag(out, 'D', 8).putDouble(value.doubleValue());
    } else if (value instanceof Short) {
      tag(out, 'S', 2).putShort(value.shortValue());
    } else if (value instanceof Byte) {
      tag(out, 'B', 1).put(value.byteValue());
    } else if (value.getClass() == BigInteger.class) {
      tag(out, 'n', 0);
      out.array(Primitive.BYTE, ((BigInteger) value).toByteArray());
    } else if (value.getClass() == BigDecimal.class) {
      tag(out, 'd', 4).putInt(((BigDecimal) value).scale());
      out.array(Primitive.BYTE, ((BigDecimal) value).unscaledValue().toByteArray());
    } else {
      return false;
    }
    return true;
  }

  private static ByteBuffer tag(Output out, int tag, int following) {
    return out.room(1 + following).put((byte) tag);
  }

  static @Nullable Object read(byte tag, Input in) {
    return switch (tag) {
      case NULL -> null;
      case 't' -> in.text();
      case 'Z' -> in.next().get() != 0;
      case 'C' -> in.next().getChar();
      case 'I' -> in.next().getInt();
      case 'J' -> in.next().getLong();
      case 'F' -> in.next().getFloat();
      case 'D' -> in.next().getDouble();
      case 'S' -> in.next().getShort();
      case 'B' -> in.next().get();
      case 'u' -> new UUID(in.next().getLong(), in.next().getLong());
      case 'i' -> Instant.ofEpochSecond(in.next().getLong(), in.next().getInt());
      case 'p' -> Duration.ofSeconds(in.next().getLong(), in.next().getInt());
      case 'y' -> LocalDate.ofEpochDay(in.next().getLong());
      case 'w' ->
          LocalDateTime.of(
              LocalDate.ofEpochDay(in.next().getLong()),
              LocalTime.ofNanoOfDay(in.next().getLong()));
      case 'n' -> integer(in);
      case 'd' -> {
        int scale = in.next().getInt();
        yield new BigDecimal(integer(in), scale);
      }
      default -> throw Shape.unfit("a value of a kind that only a later Cleave knows");
    };
  }

  private static BigInteger integer(Input in) {
    return new BigInteger((byte[]) in.array(Primitive.BYTE));
  }
}
