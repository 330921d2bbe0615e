package dev.cleave.store.internal;

import dev.cleave.internal.Packet;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.store.internal.tree.Item;
import dev.cleave.store.internal.tree.Snapshot;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The keys of one table, blob or mirror. They start with 8 bytes of its name's hash and a 1. The 8
 * bytes alone are the key of its declaration: its name and what it is.
 */
public final class Area {
  private static final int HASH = 8;
  private static final int PREFIX = HASH + 1;
  public static final int MOST_STORED_KEY = PREFIX + 1000;
  public static final int MOST_VALUE = 1 << 24;
  private static final int MOST_NAME = 255;

  public final Engine engine;
  private final String name;
  private final byte[] hash;
  private final byte[] declaration;

  public Area(Engine engine, String name, String kind) {
    if (name.isEmpty() || name.length() > MOST_NAME) {
      throw new IllegalArgumentException(
          "A name in a store has 1 to " + MOST_NAME + " characters.");
    }
    this.engine = engine;
    this.name = name;
    byte[] text = Text.encode(name);
    hash = Arrays.copyOf(Crypto.sha256(text), HASH);
    declaration = new Packet().bytes(text).text(kind).toBytes();
  }

  private static String nameIn(byte[] declaration) {
    int length = ByteBuffer.wrap(declaration).getInt();
    return Text.decode(Arrays.copyOfRange(declaration, Integer.BYTES, Integer.BYTES + length));
  }

  public static SortedSet<String> names(Snapshot tree) {
    SortedSet<String> names = new TreeSet<>();
    for (Item item = tree.ceiling(new byte[0]);
        item != null;
        item = tree.ceiling(end(item.key()))) {
      names.add(nameIn(item.value()));
    }
    return names;
  }

  /** Refuses a name that stands for something else, and returns whether it is declared. */
  public boolean check() {
    byte[] stored = engine.get(hash);
    if (stored != null && !Arrays.equals(stored, declaration)) {
      throw new IllegalArgumentException(
          "The store holds something else under this name: another of table, blob and mirror, or a"
              + " table with other codecs. Use the same as before, or another name.");
    }
    return stored != null;
  }

  /** Within a transaction. */
  public void put(byte[] key, byte[] value, int from, int length) {
    declare();
    engine.put(key, value, from, length);
  }

  /** Within a transaction, before its keys are written. */
  void declare() {
    if (!check()) {
      engine.put(hash, declaration, 0, declaration.length);
    }
  }

  /** Within a transaction, of a key that is there. */
  public void remove(byte[] key) {
    engine.remove(key);
  }

  /** Within a transaction. Returns whether there was anything of this name. */
  public boolean drop() {
    byte[] stored = engine.get(hash);
    boolean exists = stored != null && nameIn(stored).equals(name);
    if (exists) {
      engine.removeAll(hash, end());
    }
    return exists;
  }

  public byte[] key(byte[] own) {
    byte[] key = Arrays.copyOf(hash, PREFIX + own.length);
    key[HASH] = 1;
    System.arraycopy(own, 0, key, PREFIX, own.length);
    return key;
  }

  /** {@code number} is not negative. */
  public byte[] key(char section, long number) {
    return key(ByteBuffer.allocate(1 + Long.BYTES).put((byte) section).putLong(number).array());
  }

  public static byte[] ownPart(byte[] key) {
    return Arrays.copyOfRange(key, PREFIX, key.length);
  }

  /** The least key that is greater. */
  public static byte[] after(byte[] key) {
    return Arrays.copyOf(key, key.length + 1);
  }

  /** Above all of this area's keys, and below those of the next. */
  public byte[] end() {
    return end(hash);
  }

  private static byte[] end(byte[] hash) {
    byte[] key = Arrays.copyOf(hash, PREFIX);
    key[HASH] = 2;
    return key;
  }
}
