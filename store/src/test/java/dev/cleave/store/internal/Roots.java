package dev.cleave.store.internal;

import dev.cleave.store.internal.block.DataKeys;
import dev.cleave.store.internal.disk.Medium;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/** What whoever has a store's key learns from its file. */
public final class Roots {
  private Roots() {}

  /** In hex. */
  public static List<String> dataKeys(Medium medium, List<KeySource> key) throws IOException {
    DataKeys keys = new Slots(medium, new RootKeys(key, "test")).recover().root().keys();
    byte[] all = keys.writeTo(ByteBuffer.allocate(keys.bytes())).array();
    return IntStream.range(0, keys.count())
        .mapToObj(i -> HexFormat.of().formatHex(all, 8 + 32 * i, 40 + 32 * i))
        .toList();
  }
}
