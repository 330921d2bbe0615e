package dev.cleave.store.internal.block;

import dev.cleave.internal.platform.Crypto;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;

/** AES-256-GCM, with a number as the nonce. For one thread. */
public final class Gcm {
  public static final int TAG = 16;

  private final Cipher cipher;

  public Gcm() {
    try {
      cipher = Cipher.getInstance("AES/GCM/NoPadding");
    } catch (GeneralSecurityException e) {
      throw Crypto.unusable(e);
    }
  }

  /** Writes {@code length} bytes and a tag. */
  public void seal(SecretKey key, long number, byte[] in, int from, int length, byte[] out) {
    try {
      cipher.init(Cipher.ENCRYPT_MODE, key, nonce(number));
      cipher.doFinal(in, from, length, out, 0);
    } catch (GeneralSecurityException e) {
      throw Crypto.unusable(e);
    }
  }

  /** Returns whether the {@code length} bytes and the tag after them are authentic. */
  public boolean open(SecretKey key, long number, byte[] in, int from, int length, byte[] out) {
    try {
      cipher.init(Cipher.DECRYPT_MODE, key, nonce(number));
      cipher.doFinal(in, from, length + TAG, out, 0);
      return true;
    } catch (AEADBadTagException e) {
      return false;
    } catch (GeneralSecurityException e) {
      throw Crypto.unusable(e);
    }
  }

  private static GCMParameterSpec nonce(long number) {
    return new GCMParameterSpec(8 * TAG, ByteBuffer.allocate(12).putLong(4, number).array());
  }
}
