package dev.cleave.store.internal.block;

import dev.cleave.internal.platform.Crypto;
import java.nio.ByteBuffer;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;

/** 128 random bits, from which a key is derived. */
public record Salt(long high, long low) {
  public static final int BYTES = 16;

  public static Salt read(ByteBuffer in) {
    return new Salt(in.getLong(), in.getLong());
  }

  public ByteBuffer writeTo(ByteBuffer out) {
    return out.putLong(high).putLong(low);
  }

  /** HKDF with SHA-256. */
  public SecretKey derive(byte[] material, byte[] purpose) {
    byte[] extracted = Crypto.hmac(writeTo(ByteBuffer.allocate(BYTES)).array()).doFinal(material);
    return new SecretKeySpec(Crypto.expand(extracted, purpose), "AES");
  }
}
