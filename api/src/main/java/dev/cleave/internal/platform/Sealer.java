package dev.cleave.internal.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.Sealing;
import dev.cleave.UnsealException;
import dev.cleave.internal.Packet;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Seals with AES-256-GCM. Each salt gives a key of its own, so there is no limit on how much is
 * sealed. {@code docs/sealing.md} has the format.
 */
public final class Sealer {
  public static final Sealer FOR_DATA = new Sealer("data");

  /** Its keys differ, so that an entry which unseals the host's bytes cannot open a secret. */
  static final Sealer FOR_SECRETS = new Sealer("secret");

  private static final byte[] MAGIC = "cleave-sealed 1\n".getBytes(UTF_8);
  private static final byte TO_MEASUREMENT = 'M';
  private static final byte TO_SIGNER = 'S';

  private static final int BINDING = MAGIC.length;
  private static final int VERSION = BINDING + 1;
  private static final int SALT = VERSION + 2;
  private static final int NONCE = SALT + 32;
  private static final int BODY = NONCE + 12;
  private static final int TAG_BYTES = 16;

  private final String purpose;

  private Sealer(String purpose) {
    this.purpose = purpose;
  }

  public byte[] seal(byte[] data, Sealing binding, byte[] context) {
    requireNonNull(binding);
    Platform platform = Platforms.current();
    int version = binding == Sealing.SIGNER ? platform.identity().version() : 0;
    byte[] sealed =
        ByteBuffer.allocate(Math.addExact(data.length, BODY + TAG_BYTES))
            .put(MAGIC)
            .put(binding == Sealing.SIGNER ? TO_SIGNER : TO_MEASUREMENT)
            .putChar((char) version)
            .put(Crypto.random(BODY - SALT))
            .array();
    try {
      cipher(Cipher.ENCRYPT_MODE, platform.key(binding, version), sealed, context)
          .doFinal(data, 0, data.length, sealed, BODY);
      return sealed;
    } catch (GeneralSecurityException e) {
      throw Crypto.unusable(e);
    }
  }

  public byte[] unseal(byte[] sealed, byte[] context) {
    Platform platform = Platforms.current();
    if (sealed.length < BODY + TAG_BYTES || !Arrays.equals(sealed, 0, BINDING, MAGIC, 0, BINDING)) {
      throw new UnsealException();
    }
    Identity identity = platform.identity();
    Sealing binding = sealed[BINDING] == TO_SIGNER ? Sealing.SIGNER : Sealing.MEASUREMENT;
    int version = ByteBuffer.wrap(sealed).getChar(VERSION);
    if (binding == Sealing.SIGNER
        ? !identity.isSigned() || version > identity.version()
        : version != 0) {
      throw new UnsealException();
    }
    try {
      return cipher(Cipher.DECRYPT_MODE, platform.key(binding, version), sealed, context)
          .doFinal(sealed, BODY, sealed.length - BODY);
    } catch (AEADBadTagException e) {
      throw new UnsealException();
    } catch (GeneralSecurityException e) {
      throw Crypto.unusable(e);
    }
  }

  /** The security version that sealed data claims, for a message. */
  static int versionOf(byte[] sealed) {
    return sealed.length < BODY ? 0 : ByteBuffer.wrap(sealed).getChar(VERSION);
  }

  private Cipher cipher(int mode, byte[] platformKey, byte[] sealed, byte[] context)
      throws GeneralSecurityException {
    byte[] info =
        new Packet().text(purpose).bytes(Arrays.copyOfRange(sealed, SALT, NONCE)).toBytes();
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        mode,
        new SecretKeySpec(Crypto.expand(platformKey, info), "AES"),
        new GCMParameterSpec(8 * TAG_BYTES, sealed, NONCE, BODY - NONCE));
    cipher.updateAAD(sealed, 0, BODY);
    cipher.updateAAD(context);
    return cipher;
  }
}
