package dev.cleave.boundary.types;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Leaf;
import dev.cleave.boundary.codec.WireType;

/** Strings and boxed primitives. */
public final class Scalars {
  private Scalars() {}

  public static Codec string(WireType type) {
    return new Leaf() {
      @Override
      public void write(Object value, Message out) {
        out.writeString((String) value);
      }

      @Override
      public Object read(Message in) {
        return in.readString();
      }

      @Override
      public int contentHash(Object value) {
        return hashOf(value);
      }
    };
  }

  /** The argument is the primitive's descriptor letter. */
  public static Codec box(WireType type) {
    char kind = type.arguments().get(0).charAt(0);
    return new Leaf(false) {
      @Override
      public void write(Object value, Message out) {
        switch (kind) {
          case 'Z' -> out.writeBoolean((Boolean) value);
          case 'B' -> out.writeByte((Byte) value);
          case 'C' -> out.writeChar((Character) value);
          case 'S' -> out.writeShort((Short) value);
          case 'I' -> out.writeInt((Integer) value);
          case 'J' -> out.writeLong((Long) value);
          case 'F' -> out.writeFloat((Float) value);
          default -> out.writeDouble((Double) value);
        }
      }

      @Override
      public Object read(Message in) {
        return switch (kind) {
          case 'Z' -> in.readBoolean();
          case 'B' -> in.readByte();
          case 'C' -> in.readChar();
          case 'S' -> in.readShort();
          case 'I' -> in.readInt();
          case 'J' -> in.readLong();
          case 'F' -> in.readFloat();
          default -> in.readDouble();
        };
      }
    };
  }
}
