package dev.cleave.store.internal.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.internal.platform.Crypto;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.SecretKey;

/** The random keys of a store's blocks, by generation. New blocks take the last. Immutable. */
public final class DataKeys {
  private static final int KEY_BYTES = 32;
  private static final int MOST_DERIVED = 1024;
  private static final byte[] PURPOSE = "cleave-store 1 block".getBytes(UTF_8);

  private final int first;
  private final byte[] keys;
  private final Map<Salt, SecretKey> derived = new ConcurrentHashMap<>();

  private DataKeys(int first, byte[] keys) {
    this.first = first;
    this.keys = keys;
  }

  public static DataKeys fresh() {
    return new DataKeys(0, Crypto.random(KEY_BYTES));
  }

  public static DataKeys read(ByteBuffer in) {
    int first = in.getInt();
    byte[] keys = new byte[in.getInt() * KEY_BYTES];
    in.get(keys);
    return new DataKeys(first, keys);
  }

  public ByteBuffer writeTo(ByteBuffer out) {
    return out.putInt(first).putInt(count()).put(keys);
  }

  public int bytes() {
    return 2 * Integer.BYTES + keys.length;
  }

  public int count() {
    return keys.length / KEY_BYTES;
  }

  int generation() {
    return first + count() - 1;
  }

  public DataKeys andAnother() {
    ByteBuffer more = ByteBuffer.allocate(keys.length + KEY_BYTES);
    return new DataKeys(first, more.put(keys).put(Crypto.random(KEY_BYTES)).array());
  }

  public DataKeys lastAlone() {
    return new DataKeys(generation(), material(generation()));
  }

  private byte[] material(int generation) {
    int at = (generation - first) * KEY_BYTES;
    return Arrays.copyOfRange(keys, at, at + KEY_BYTES);
  }

  Nonces nonces() {
    return new Nonces(material(generation()), PURPOSE);
  }

  SecretKey of(Ref block) {
    SecretKey key = derived.get(block.salt());
    if (key == null) {
      if (derived.size() >= MOST_DERIVED) {
        derived.clear();
      }
      key = block.salt().derive(material(block.generation()), PURPOSE);
      derived.put(block.salt(), key);
    }
    return key;
  }
}
