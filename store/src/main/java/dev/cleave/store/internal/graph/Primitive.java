package dev.cleave.store.internal.graph;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The elements of an array that is copied in bulk. */
enum Primitive {
  BOOLEAN(boolean[].class, 1),
  BYTE(byte[].class, 1),
  CHAR(char[].class, 2),
  SHORT(short[].class, 2),
  INT(int[].class, 4),
  LONG(long[].class, 8),
  FLOAT(float[].class, 4),
  DOUBLE(double[].class, 8);

  final Class<?> arrayType;
  final int bytes;

  Primitive(Class<?> arrayType, int bytes) {
    this.arrayType = arrayType;
    this.bytes = bytes;
  }

  static @Nullable Primitive of(Class<?> arrayType) {
    for (Primitive one : values()) {
      if (one.arrayType == arrayType) {
        return one;
      }
    }
    return null;
  }

  Object newArray(int length) {
    return switch (this) {
      case BOOLEAN -> new boolean[length];
      case BYTE -> new byte[length];
      case CHAR -> new char[length];
      case SHORT -> new short[length];
      case INT -> new int[length];
      case LONG -> new long[length];
      case FLOAT -> new float[length];
      case DOUBLE -> new double[length];
    };
  }

  /** It may or may not move the piece's position. */
  void put(ByteBuffer piece, Object array, int from, int count) {
    switch (this) {
      case CHAR -> piece.asCharBuffer().put((char[]) array, from, count);
      case SHORT -> piece.asShortBuffer().put((short[]) array, from, count);
      case INT -> piece.asIntBuffer().put((int[]) array, from, count);
      case LONG -> piece.asLongBuffer().put((long[]) array, from, count);
      case FLOAT -> piece.asFloatBuffer().put((float[]) array, from, count);
      case DOUBLE -> piece.asDoubleBuffer().put((double[]) array, from, count);
      case BYTE -> piece.put((byte[]) array, from, count);
      case BOOLEAN -> {
        for (int i = from; i < from + count; i++) {
          piece.put((byte) (((boolean[]) array)[i] ? 1 : 0));
        }
      }
    }
  }

  void get(ByteBuffer piece, Object array, int from, int count) {
    switch (this) {
      case CHAR -> piece.asCharBuffer().get((char[]) array, from, count);
      case SHORT -> piece.asShortBuffer().get((short[]) array, from, count);
      case INT -> piece.asIntBuffer().get((int[]) array, from, count);
      case LONG -> piece.asLongBuffer().get((long[]) array, from, count);
      case FLOAT -> piece.asFloatBuffer().get((float[]) array, from, count);
      case DOUBLE -> piece.asDoubleBuffer().get((double[]) array, from, count);
      case BYTE -> piece.get((byte[]) array, from, count);
      case BOOLEAN -> {
        for (int i = from; i < from + count; i++) {
          ((boolean[]) array)[i] = piece.get() != 0;
        }
      }
    }
  }
}
