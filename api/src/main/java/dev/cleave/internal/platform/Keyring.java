package dev.cleave.internal.platform;

import java.util.HashMap;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import java.util.Set;
import static java.util.Objects.requireNonNull;

/**
 * Named secrets with numbered versions, which live only in memory.
 *
 * <p>In transit it is the line {@code cleave-keyring 1}, and for each secret its name, current
 * version and number of versions, and then each version's number and bytes.
 */
public final class Keyring {
  private static final String HEADER = "cleave-keyring 1\n";

  private final Map<String, Map<Integer, byte[]>> versions = new HashMap<>();
  private final Map<String, Integer> current = new HashMap<>();

  /** Takes over the map. It must hold the current version. */
  public void put(String name, Map<Integer, byte[]> all, int currentVersion) {
    versions.put(name, all);
    current.put(name, currentVersion);
  }

  public Set<String> names() {
    return versions.keySet();
  }

  public Set<Integer> versionsOf(String name) {
    return requireNonNull(versions.get(name)).keySet();
  }

  public int currentOf(String name) {
    return requireNonNull(current.get(name));
  }

  byte @Nullable [] find(String name, int version) {
    return requireNonNull(versions.get(name)).get(version);
  }

  public byte[] toBytes() {
    return encode(true);
  }

  /** The same with every secret empty. */
  public byte[] outline() {
    return encode(false);
  }

  private byte[] encode(boolean withValues) {
    Packet out = new Packet().header(HEADER);
    for (String name : names()) {
      out.text(name).number(currentOf(name)).number(versionsOf(name).size());
      for (int version : versionsOf(name)) {
        out.number(version).bytes(withValues ? requireNonNull(find(name, version)) : new byte[0]);
      }
    }
    return out.toBytes();
  }

  public static Keyring read(byte[] bytes) throws IOException {
    PacketReader in = new PacketReader(bytes);
    in.header(HEADER);
    Keyring ring = new Keyring();
    while (in.remaining() > 0) {
      String name = in.text();
      int currentVersion = (int) in.number();
      Map<Integer, byte[]> all = new HashMap<>();
      for (long count = in.number(); count > 0; count--) {
        all.put((int) in.number(), in.bytes());
      }
      if (!Identity.isName(name) || !all.containsKey(currentVersion)) {
        throw new IOException("a secret lacks a name or its current version");
      }
      ring.put(name, all, currentVersion);
    }
    return ring;
  }
}
