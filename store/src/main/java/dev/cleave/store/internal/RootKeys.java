package dev.cleave.store.internal;

import dev.cleave.internal.Packet;
import dev.cleave.store.StoreException;
import dev.cleave.store.internal.block.Gcm;
import dev.cleave.store.internal.block.Nonces;
import dev.cleave.store.internal.block.Salt;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encrypts a root under the first of a user's keys, and opens one under any of them. */
final class RootKeys {
  /** The key's kind and version, a salt and a message's number. */
  static final int HEAD = 2 * Integer.BYTES + Salt.BYTES + Long.BYTES;

  private final List<KeySource> sources;
  private final String name;
  private final Gcm gcm = new Gcm();
  private final @Nullable Nonces[] nonces = new Nonces[2];
  private int version;

  /** What opening a root gave, and whether its key is the one for new roots. */
  record Opened(ByteBuffer plain, boolean current) {}

  RootKeys(List<KeySource> sources, String name) {
    this.sources = sources;
    this.name = name;
    refresh();
  }

  /** Moves to the latest version of the first key, and returns whether that is another. */
  boolean refresh() {
    int before = version;
    version = sources.get(0).version();
    Arrays.fill(nonces, null);
    return version != before;
  }

  private byte[] purpose(int slot, int kind, int keyVersion) {
    Packet purpose = new Packet().header("cleave-store 1 root").text(name);
    return purpose.number(slot).number(kind).number(keyVersion).toBytes();
  }

  byte[] seal(int slot, byte[] plain) {
    KeySource source = sources.get(0);
    Nonces own = nonces[slot];
    if (own == null || own.isSpent()) {
      byte[] material = source.material(version);
      if (material == null) {
        throw new StoreException(
            StoreException.Reason.UNREADABLE,
            "Version " + version + " of the store's key is gone. Open the store again.");
      }
      own = new Nonces(material, purpose(slot, source.kind(), version));
      nonces[slot] = own;
    }
    long number = own.next(plain.length);
    byte[] sealed = new byte[plain.length + Gcm.TAG];
    gcm.seal(own.key(), number, plain, 0, plain.length, sealed);
    ByteBuffer out =
        ByteBuffer.allocate(HEAD + sealed.length).putInt(source.kind()).putInt(version);
    return own.salt().writeTo(out).putLong(number).put(sealed).array();
  }

  @Nullable Opened open(int slot, ByteBuffer in) {
    int kind = in.getInt();
    int claimed = in.getInt();
    Salt salt = Salt.read(in);
    long number = in.getLong();
    byte[] plain = new byte[in.remaining() - Gcm.TAG];
    for (int i = 0; i < sources.size(); i++) {
      byte[] material = sources.get(i).kind() == kind ? sources.get(i).material(claimed) : null;
      if (material != null
          && gcm.open(
              salt.derive(material, purpose(slot, kind, claimed)),
              number,
              in.array(),
              in.arrayOffset() + in.position(),
              plain.length,
              plain)) {
        return new Opened(ByteBuffer.wrap(plain), i == 0 && claimed == version);
      }
    }
    return null;
  }

  /** Why a root did not open, from what it claims. */
  String explain(ByteBuffer in) {
    int kind = in.getInt();
    int claimed = in.getInt();
    for (KeySource source : sources) {
      if (source.kind() == kind && source.material(claimed) == null) {
        return "It needs version "
            + claimed
            + (kind == 'S'
                ? " or later of this product. Run an image of that security version."
                : " of its secret. Supply that version too.");
      }
    }
    if (kind == 'M') {
      return "It is sealed to one image, under a name that must be \""
          + name
          + "\". Run that very build, with the same state folder and key.";
    }
    return "It is for another key, image or machine, it was made under another name than \""
        + name
        + "\", or its first pages were changed.";
  }
}
