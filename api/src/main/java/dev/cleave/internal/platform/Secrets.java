package dev.cleave.internal.platform;

import static java.util.Objects.requireNonNull;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.EnclaveException;
import dev.cleave.Sealing;
import dev.cleave.UnsealException;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Named secrets: those of the {@link Supplies}, and else those that were provisioned, which the platform keeps sealed and which have only version 1. */
public final class Secrets {
  public static final int MAX_BYTES = 1 << 20;

  private Secrets() {}

  public static boolean exists(String name) {
    return supplied(name) != null || find(name) != null;
  }

  public static boolean exists(String name, int version) {
    Keyring ring = supplied(name);
    return ring != null ? ring.find(name, version) != null : version == 1 && find(name) != null;
  }

  private static @Nullable Keyring supplied(String name) {
    // Outside an enclave, this is what brings the supplies.
    Platform unused = Platforms.current();
    return Supplies.holding(name);
  }

  public static int version(String name) {
    Keyring ring = supplied(name);
    if (ring == null && find(name) == null) {
      throw missing(name);
    }
    return ring == null ? 1 : ring.currentOf(name);
  }

  public static byte[] read(String name) {
    Keyring ring = supplied(name);
    return ring == null ? unseal(name) : requireNonNull(ring.find(name, ring.currentOf(name))).clone();
  }

  public static byte[] read(String name, int version) {
    Keyring ring = supplied(name);
    byte[] secret = ring == null ? unseal(name) : ring.find(name, version);
    if (secret == null || (ring == null && version != 1)) {
      throw new EnclaveException("The secret \"" + name + "\" has no version " + version + " here.");
    }
    return secret.clone();
  }

  private static EnclaveException missing(String name) {
    return new EnclaveException(
        "This enclave has no secret \""
            + name
            + "\". Send it with cleave provision, or list it in the --secrets of cleave serve."
            + (Platforms.current().identity().isSigned()
                ? ""
                : " If it was sent to a signed image, sign this one."));
  }

  private static byte[] unseal(String name) {
    byte[] sealed = find(name);
    if (sealed == null) {
      throw missing(name);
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
    if (supplied(name) != null) {
      throw new EnclaveException(
          "The service supplies the secret \"" + name + "\" itself. Change it at its source.");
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
