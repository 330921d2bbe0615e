package dev.cleave.store.internal.graph;

import dev.cleave.store.Codec;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** A whole graph as one value of a table. */
public final class GraphCodec<T> implements Codec<T> {
  private static final int PIECE_BYTES = 512;

  private final Class<T> type;

  public GraphCodec(Class<T> type) {
    this.type = type;
  }

  @Override
  public String name() {
    return "graph";
  }

  @Override
  public byte[] encode(T value) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Output out = new Output((piece, length) -> all.write(piece, 0, length), new byte[PIECE_BYTES]);
    new GraphWriter(out, new Numbering()).write(type.cast(value));
    return all.toByteArray();
  }

  @Override
  public T decode(byte[] bytes) {
    ByteBuffer whole = ByteBuffer.wrap(bytes);
    return new GraphReader(new Input(() -> whole), new Numbering()).read(type);
  }
}
