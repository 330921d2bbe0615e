package dev.cleave.shield.internal.format;

import dev.cleave.internal.platform.Crypto;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * AES-256-GCM under a key that only one writer has, which numbers its messages. The nonce is that
 * number in 8 bytes and a kind in 4. For one thread.
 */
public final class Gcm {
  public static final int TAG_BYTES = 16;

  @SuppressWarnings("MutablePublicArray") // It is empty.
  public static final byte[] NOTHING = {};

  private final SecretKeySpec key;
  private final Cipher cipher;

  public Gcm(byte[] key) {
    this.key = new SecretKeySpec(key, "AES");
    try {
      cipher = Cipher.getInstance("AES/GCM/NoPadding");
    } catch (GeneralSecurityException e) {
      throw Crypto.unusable(e);
    }
  }

  /** Writes {@code length} bytes and a tag. */
  public void seal(
      long number, int kind, byte[] bound, byte[] in, int from, int length, byte[] out, int at) {
    try {
      start(Cipher.ENCRYPT_MODE, number, kind, bound);
      cipher.doFinal(in, from, length, out, at);
    } catch (GeneralSecurityException e) {
      throw Crypto.unusable(e);
    }
  }

  /** Returns whether the {@code length} bytes, which end in a tag, are authentic. */
  public boolean open(
      long number, int kind, byte[] bound, byte[] in, int from, int length, byte[] out, int at) {
    if (length < TAG_BYTES) {
      return false;
    }
    try {
      start(Cipher.DECRYPT_MODE, number, kind, bound);
      cipher.doFinal(in, from, length, out, at);
      return true;
    } catch (AEADBadTagException e) {
      return false;
    } catch (GeneralSecurityException e) {
      throw Crypto.unusable(e);
    }
  }

  private void start(int mode, long number, int kind, byte[] bound)
      throws GeneralSecurityException {
    byte[] nonce = ByteBuffer.allocate(12).putLong(number).putInt(kind).array();
    cipher.init(mode, key, new GCMParameterSpec(8 * TAG_BYTES, nonce));
    if (bound.length > 0) {
      cipher.updateAAD(bound);
    }
  }
}
