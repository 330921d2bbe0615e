package dev.cleave.boundary.types;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Composite;
import dev.cleave.boundary.codec.WireType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** JDK values that no single constructor and its getters describe. */
public final class Values {
  private Values() {}

  public static Codec optionalInt(WireType type) {
    return new Simple<>(
        OptionalInt.class,
        (value, out) -> {
          out.writeBoolean(value.isPresent());
          out.writeInt(value.orElse(0));
        },
        in -> either(in.readBoolean(), OptionalInt.of(in.readInt()), OptionalInt.empty()));
  }

  public static Codec optionalLong(WireType type) {
    return new Simple<>(
        OptionalLong.class,
        (value, out) -> {
          out.writeBoolean(value.isPresent());
          out.writeLong(value.orElse(0));
        },
        in -> either(in.readBoolean(), OptionalLong.of(in.readLong()), OptionalLong.empty()));
  }

  public static Codec optionalDouble(WireType type) {
    return new Simple<>(
        OptionalDouble.class,
        (value, out) -> {
          out.writeBoolean(value.isPresent());
          out.writeDouble(value.orElse(0));
        },
        in -> either(in.readBoolean(), OptionalDouble.of(in.readDouble()), OptionalDouble.empty()));
  }

  public static Codec optional(WireType type) {
    return new Composite(0, 1) {
      @Override
      public @Nullable Object[] split(Object value, Message out) {
        return new @Nullable Object[] {((Optional<?>) value).orElse(null)};
      }

      @Override
      public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
        return Optional.ofNullable(parts[0]);
      }
    };
  }

  /** The whole capacity crosses, as it would of an array. A slice has only its own window. */
  public static Codec byteBuffer(WireType type) {
    return new Simple<>(ByteBuffer.class, Values::writeBuffer, Values::readBuffer);
  }

  private static void writeBuffer(ByteBuffer buffer, Message out) {
    ByteBuffer view = buffer.duplicate();
    out.writeBoolean(buffer.order().equals(ByteOrder.BIG_ENDIAN));
    out.writeBoolean(buffer.isReadOnly());
    out.writeInt(view.position());
    out.writeInt(view.limit());
    out.writeInt(view.capacity());
    int at = out.reserve(view.capacity());
    view.clear().get(out.array(), at, view.capacity());
  }

  private static ByteBuffer readBuffer(Message in) {
    ByteOrder order = in.readBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    boolean readOnly = in.readBoolean();
    int position = in.readInt();
    int limit = in.readInt();
    ByteBuffer buffer = ByteBuffer.wrap(in.readBytes()).limit(limit).position(position);
    return (readOnly ? buffer.asReadOnlyBuffer() : buffer).order(order);
  }

  public static Codec charBuffer(WireType type) {
    return new Simple<>(
        CharBuffer.class,
        (value, out) -> out.writeString(value.toString()),
        in -> CharBuffer.wrap(in.readString().toCharArray()));
  }

  public static Codec path(WireType type) {
    return new Simple<>(
        Path.class,
        (value, out) -> out.writeString(value.toString()),
        in -> Path.of(in.readString()));
  }

  private static <T> T either(boolean first, T ifFirst, T otherwise) {
    return first ? ifFirst : otherwise;
  }
}
