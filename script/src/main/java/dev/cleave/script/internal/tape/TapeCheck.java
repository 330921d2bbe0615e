package dev.cleave.script.internal.tape;

import dev.cleave.CallRefusedException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Checks a host's tape before a script decodes it, so that no count in it exceeds its bytes and no
 * reference points ahead. The limits are those of any call.
 */
public record TapeCheck(int objects, int depth) {
  /** Throws {@link CallRefusedException} if it is malformed or over a limit. */
  public void check(byte[] tape) {
    ByteBuffer in = ByteBuffer.wrap(tape).order(ByteOrder.LITTLE_ENDIAN);
    try {
      walk(in);
    } catch (BufferUnderflowException e) {
      throw malformed();
    }
    if (in.hasRemaining()) {
      throw malformed();
    }
  }

  private void walk(ByteBuffer in) {
    // How many values each open container still expects.
    int[] open = {1};
    int level = 0;
    int numbered = 0;
    long seen = 0;
    while (level >= 0) {
      if (open[level] == 0) {
        level--;
        continue;
      }
      open[level]--;
      byte tag = in.get();
      int parts = 0;
      switch (tag) {
        case Tag.NULL, Tag.UNDEFINED, Tag.FALSE, Tag.TRUE -> {}
        case Tag.INT, Tag.RECEIVERS -> in.getInt();
        case Tag.DOUBLE -> in.getLong();
        case Tag.BIG -> require(skip(in, 1) > 0);
        case Tag.STRING -> skip(in, Character.BYTES);
        case Tag.BYTES -> skip(in, 1);
        case Tag.INTS -> seen += skip(in, Integer.BYTES);
        case Tag.DOUBLES -> seen += skip(in, Double.BYTES);
        case Tag.LIST -> parts = count(in, 1);
        case Tag.DICTIONARY -> parts = 2 * count(in, 2);
        case Tag.AGAIN -> require(Integer.compareUnsigned(in.getInt(), numbered) < 0);
        case Tag.TYPED -> {
          skip(in, 1);
          parts = count(in, 1);
        }
        case Tag.SENDERS -> {
          in.getInt();
          parts = 1;
        }
        default -> throw malformed();
      }
      if (tag >= Tag.BYTES && tag <= Tag.TYPED && tag != Tag.AGAIN) {
        numbered++;
      }
      if (++seen > objects) {
        throw exceeded("objects", objects);
      }
      if (parts > 0) {
        if (++level > depth) {
          throw exceeded("depth", depth);
        }
        open = level < open.length ? open : Arrays.copyOf(open, 2 * level);
        open[level] = parts;
      }
    }
  }

  /** Of elements that take at least {@code size} bytes each. */
  private static int count(ByteBuffer in, int size) {
    int count = in.getInt();
    require(count >= 0 && count <= in.remaining() / size);
    return count;
  }

  private static int skip(ByteBuffer in, int size) {
    int count = count(in, size);
    in.position(in.position() + count * size);
    return count;
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw malformed();
    }
  }

  private static CallRefusedException malformed() {
    return new CallRefusedException("a script's message is malformed");
  }

  private static CallRefusedException exceeded(String key, int limit) {
    return new CallRefusedException(
        "a script's message is over the limit of "
            + limit
            + "; raise "
            + key
            + " under [limits] in cleave.toml");
  }
}
