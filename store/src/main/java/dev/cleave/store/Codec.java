package dev.cleave.store;

import dev.cleave.store.internal.graph.GraphCodec;
import java.util.function.Function;

/**
 * Turns a table's keys or values into bytes and back. Keys sort by their bytes, unsigned, which for
 * the codecs here is their natural order.
 */
public interface Codec<T> {
  Codec<String> STRING = new Codecs.Strings();
  Codec<byte[]> BYTES = new Codecs.Bytes();
  Codec<Long> LONG = new Codecs.Longs();
  Codec<Integer> INTEGER = new Codecs.Integers();
  Codec<Double> DOUBLE = new Codecs.Doubles();

  /** A table remembers the names of its codecs, and refuses others. */
  String name();

  byte[] encode(T value);

  T decode(byte[] bytes);

  static <T> Codec<T> of(String name, Function<T, byte[]> encoder, Function<byte[], T> decoder) {
    return new Codec<>() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public byte[] encode(T value) {
        return encoder.apply(value);
      }

      @Override
      public T decode(byte[] bytes) {
        return decoder.apply(bytes);
      }
    };
  }

  /**
   * For values, a record or whatever else a {@link Mirror} can hold. Give the type as a class
   * literal. It is not for keys, since equal objects may differ in their bytes.
   */
  static <T> Codec<T> of(Class<T> type) {
    return new GraphCodec<>(type);
  }
}
