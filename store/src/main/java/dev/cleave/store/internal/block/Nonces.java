package dev.cleave.store.internal.block;

import dev.cleave.internal.platform.Crypto;
import java.nio.ByteBuffer;
import javax.crypto.SecretKey;

/**
 * A key that exists only for this object, and the numbers of its messages. Nothing that it uses is
 * read from the file, so no crash or rollback can bring a nonce back.
 */
public final class Nonces {
  /** 64 GiB, which is under what TLS 1.3 allows one key of AES-GCM. */
  private static final long MOST_BYTES = 1L << 36;

  private final Salt salt = Salt.read(ByteBuffer.wrap(Crypto.random(Salt.BYTES)));
  private final SecretKey key;
  private long messages;
  private long bytes;

  public Nonces(byte[] material, byte[] purpose) {
    key = salt.derive(material, purpose);
  }

  public Salt salt() {
    return salt;
  }

  public SecretKey key() {
    return key;
  }

  /** The number for a message of that length. */
  public long next(int length) {
    bytes += length;
    return messages++;
  }

  public boolean isSpent() {
    return bytes >= MOST_BYTES;
  }
}
