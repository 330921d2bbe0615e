package dev.cleave.internal.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.EnclaveException;
import dev.cleave.Sealing;
import dev.cleave.UnsealException;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** The secrets that were provisioned, which the platform keeps sealed. */
public final class Secrets {
  public static final int MAX_BYTES = 1 << 20;

  private Secrets() {}

  public static boolean exists(String name) {
    return find(name) != null;
  }

  public static byte[] read(String name) {
    byte[] sealed = find(name);
    if (sealed == null) {
      throw new EnclaveException(
          "This enclave has no secret \""
              + name
              + "\". Send it with cleave provision."
              + (Platforms.current().identity().isSigned()
                  ? ""
                  : " If it was sent to a signed image, sign this one."));
    }
    try {
      return Sealer.FOR_SECRETS.unseal(sealed, name.getBytes(UTF_8));
    } catch (UnsealException e) {
      throw new EnclaveException(
          "The secret \"" + name + "\" must be provisioned again. " + e.getMessage());
    }
  }

  /** Sending the same value again is harmless. Another value needs {@code replace}. */
  public static synchronized void write(
      String name, byte[] secret, Sealing binding, boolean replace) {
    if (secret.length > MAX_BYTES) {
      throw new EnclaveException("A secret has at most " + MAX_BYTES + " bytes.");
    }
    if (!replace && exists(name) && !holds(name, secret)) {
      throw new EnclaveException(
          "The enclave has another secret \"" + name + "\". To overwrite it, pass --replace.");
    }
    Platform platform = Platforms.current();
    platform.store(binding, name, Sealer.FOR_SECRETS.seal(secret, binding, name.getBytes(UTF_8)));
    if (binding == Sealing.SIGNER) {
      // It would hide the new one.
      platform.store(Sealing.MEASUREMENT, name, null);
    }
  }

  private static boolean holds(String name, byte[] secret) {
    try {
      return MessageDigest.isEqual(secret, read(name));
    } catch (EnclaveException unreadable) {
      return false;
    }
  }

  private static byte @Nullable [] find(String name) {
    Platform platform = Platforms.current();
    byte[] sealed = platform.load(Sealing.MEASUREMENT, name);
    return sealed == null && platform.identity().isSigned()
        ? platform.load(Sealing.SIGNER, name)
        : sealed;
  }
}
