package dev.cleave.spark.inside;

import dev.cleave.shield.ShieldException;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Encodes what is shuffled, each value after a letter for its type. Equal keys get equal bytes,
 * which Java's serialization does not promise.
 */
final class Values {
  private static final int BYTES_OF_AN_OBJECT = 48;

  private Values() {}

  static void write(@Nullable Object value, DataOutputStream out) throws IOException {
    if (value == null) {
      out.write('0');
    } else if (value instanceof String text) {
      // UTF-8 would make one key of strings that differ in an unpaired surrogate.
      begin('T', text.length(), out).writeChars(text);
    } else if (value instanceof Long number) {
      out.write('J');
      out.writeLong(number);
    } else if (value instanceof Integer number) {
      begin('I', number, out);
    } else if (value instanceof Double number) {
      out.write('D');
      out.writeDouble(number);
    } else if (value instanceof Boolean flag) {
      out.write(flag ? 'Y' : 'N');
    } else if (value instanceof BigDecimal number) {
      write(number.unscaledValue().toByteArray(), begin('M', number.scale(), out));
    } else if (value instanceof Tuple2<?, ?> pair) {
      out.write('P');
      write(pair._1(), out);
      write(pair._2(), out);
    } else if (value instanceof List<?> list) {
      begin('L', list.size(), out);
      for (Object element : list) {
        write(element, out);
      }
    } else {
      writeArray(value, out);
    }
  }

  private static void writeArray(Object value, DataOutputStream out) throws IOException {
    if (value instanceof byte[] bytes) {
      begin('b', bytes.length, out).write(bytes);
    } else if (value instanceof long[] numbers) {
      begin('j', numbers.length, out);
      for (long number : numbers) {
        out.writeLong(number);
      }
    } else if (value instanceof double[] numbers) {
      begin('d', numbers.length, out);
      for (double number : numbers) {
        out.writeDouble(number);
      }
    } else {
      throw new ShieldException(
          "A "
              + value.getClass().getName()
              + " cannot be shuffled. Use a String, Long, Integer, Double, Boolean, BigDecimal,"
              + " byte[], long[] or double[], or a Tuple2 or List of these.");
    }
  }

  private static DataOutputStream begin(char type, int number, DataOutputStream out)
      throws IOException {
    out.write(type);
    out.writeInt(number);
    return out;
  }

  /** The bytes are authentic: {@link #write} made them in an enclave. */
  static @Nullable Object read(ByteBuffer in) {
    byte type = in.get();
    return switch (type) {
      case '0' -> null;
      case 'J' -> Long.valueOf(in.getLong());
      case 'I' -> Integer.valueOf(in.getInt());
      case 'D' -> Double.valueOf(in.getDouble());
      case 'Y', 'N' -> Boolean.valueOf(type == 'Y');
      case 'P' -> new Tuple2<>(read(in), read(in));
      case 'M' -> {
        int scale = in.getInt();
        yield new BigDecimal(new BigInteger((byte[]) readSized(in.get(), in)), scale);
      }
      default -> readSized(type, in);
    };
  }

  private static Object readSized(byte type, ByteBuffer in) {
    int length = in.getInt();
    switch (type) {
      case 'T' -> {
        char[] text = new char[length];
        for (int i = 0; i < length; i++) {
          text[i] = in.getChar();
        }
        return new String(text);
      }
      case 'L' -> {
        List<@Nullable Object> list = new ArrayList<>(length);
        for (int i = 0; i < length; i++) {
          list.add(read(in));
        }
        return list;
      }
      case 'b' -> {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
      }
      case 'j' -> {
        long[] numbers = new long[length];
        for (int i = 0; i < length; i++) {
          numbers[i] = in.getLong();
        }
        return numbers;
      }
      case 'd' -> {
        double[] numbers = new double[length];
        for (int i = 0; i < length; i++) {
          numbers[i] = in.getDouble();
        }
        return numbers;
      }
      default -> throw new ShieldException("The shuffle is from another version of Cleave.");
    }
  }

  /** Roughly what a value takes of the heap. A list is judged by its last element. */
  static long sizeOf(@Nullable Object value) {
    long own = BYTES_OF_AN_OBJECT;
    if (value instanceof Number || value == null) {
      return own;
    } else if (value instanceof String text) {
      return own + 2L * text.length();
    } else if (value instanceof long[] numbers) {
      return own + 8L * numbers.length;
    } else if (value instanceof double[] numbers) {
      return own + 8L * numbers.length;
    } else if (value instanceof byte[] bytes) {
      return own + bytes.length;
    } else if (value instanceof Tuple2<?, ?> pair) {
      return own + sizeOf(pair._1()) + sizeOf(pair._2());
    } else if (value instanceof List<?> list && !list.isEmpty()) {
      return own + list.size() * sizeOf(list.get(list.size() - 1));
    }
    return own;
  }

  /** Spark refuses such keys too: no two arrays are equal. */
  static void requireKey(@Nullable Object key) {
    if (key instanceof Tuple2<?, ?> pair) {
      requireKey(pair._1());
      requireKey(pair._2());
    } else if (key instanceof List<?> list) {
      for (Object element : list) {
        requireKey(element);
      }
    } else if (key != null && key.getClass().isArray()) {
      throw new ShieldException("A key to reduce by is or holds an array. Use a List or a String.");
    }
  }
}
