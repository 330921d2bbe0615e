package dev.cleave.boundary.types;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Composite;
import dev.cleave.boundary.codec.Leaf;
import dev.cleave.boundary.codec.WireType;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Arrays of primitives and of objects. */
public final class ArrayCodecs {
  private ArrayCodecs() {}

  public static Codec bytes(WireType type) {
    return new Leaf() {
      @Override
      public void write(Object value, Message out) {
        out.writeArray((byte[]) value);
      }

      @Override
      public Object read(Message in) {
        return in.readBytes();
      }
    };
  }

  public static Codec primitives(WireType type) {
    return new Primitives(type.javaClass().getComponentType());
  }

  public static Codec objects(WireType type) {
    Class<?> component = type.javaClass().getComponentType();
    return new Composite(0, Composite.ANY) {
      @Override
      public @Nullable Object[] split(Object value, Message out) {
        return ((Object[]) value).clone();
      }

      @Override
      public Object allocate(Message in, int parts) {
        return Array.newInstance(component, parts);
      }

      @Override
      public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
        System.arraycopy(parts, 0, requireNonNull(shell), 0, parts.length);
        return shell;
      }
    };
  }

  private static final class Primitives extends Leaf {
    private final Class<?> component;
    private final char kind;
    private final int width;

    Primitives(Class<?> component) {
      this.component = component;
      kind = component.descriptorString().charAt(0);
      width =
          switch (kind) {
            case 'Z' -> 1;
            case 'C', 'S' -> 2;
            case 'I', 'F' -> 4;
            default -> 8;
          };
    }

    @Override
    public void write(Object value, Message out) {
      int count = Array.getLength(value);
      out.writeInt(count);
      ByteBuffer view = view(out, out.reserve((long) count * width), count);
      switch (kind) {
        case 'C' -> view.asCharBuffer().put((char[]) value);
        case 'S' -> view.asShortBuffer().put((short[]) value);
        case 'I' -> view.asIntBuffer().put((int[]) value);
        case 'F' -> view.asFloatBuffer().put((float[]) value);
        case 'J' -> view.asLongBuffer().put((long[]) value);
        case 'D' -> view.asDoubleBuffer().put((double[]) value);
        default -> {
          for (boolean flag : (boolean[]) value) {
            view.put((byte) (flag ? 1 : 0));
          }
        }
      }
    }

    @Override
    public Object read(Message in) {
      int count = in.readInt();
      ByteBuffer view = view(in, in.take((long) count * width), count);
      Object array = Array.newInstance(component, count);
      switch (kind) {
        case 'C' -> view.asCharBuffer().get((char[]) array);
        case 'S' -> view.asShortBuffer().get((short[]) array);
        case 'I' -> view.asIntBuffer().get((int[]) array);
        case 'F' -> view.asFloatBuffer().get((float[]) array);
        case 'J' -> view.asLongBuffer().get((long[]) array);
        case 'D' -> view.asDoubleBuffer().get((double[]) array);
        default -> {
          for (int i = 0; i < count; i++) {
            ((boolean[]) array)[i] = view.get() != 0;
          }
        }
      }
      return array;
    }

    private ByteBuffer view(Message message, int at, int count) {
      return ByteBuffer.wrap(message.array(), at, count * width).order(ByteOrder.LITTLE_ENDIAN);
    }
  }
}
