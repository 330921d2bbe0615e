package dev.cleave.internal.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.EnclaveException;
import dev.cleave.Sealing;
import dev.cleave.UnsealException;
import java.security.MessageDigest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Named secrets: those of the {@link Supplies}, and else those that were provisioned, which the
 * platform keeps sealed and which have only version 1.
 */
public final class Secrets {
  public static final int MAX_BYTES = 1 << 20;

  /** What was provisioned, on a platform that cannot seal. It never leaves the enclave. */
  private static final Map<String, byte[]> IN_MEMORY = new ConcurrentHashMap<>();

  private Secrets() {}

  public static boolean exists(String name) {
    return supplied(name) != null || opens(name);
  }

  public static boolean exists(String name, int version) {
    Keyring ring = supplied(name);
    return ring != null ? ring.find(name, version) != null : version == 1 && opens(name);
  }

  private static @Nullable Keyring supplied(String name) {
    // Outside an enclave, this is what brings the supplies.
    Platform unused = Platforms.current();
    return Supplies.holding(name);
  }

  public static int version(String name) {
    Keyring ring = supplied(name);
    if (ring == null) {
      unseal(name);
    }
    return ring == null ? 1 : ring.currentOf(name);
  }

  public static byte[] read(String name) {
    Keyring ring = supplied(name);
    return ring == null
        ? unseal(name)
        : requireNonNull(ring.find(name, ring.currentOf(name))).clone();
  }

  public static byte[] read(String name, int version) {
    Keyring ring = supplied(name);
    byte[] secret = ring == null ? unseal(name) : ring.find(name, version);
    if (secret == null || (ring == null && version != 1)) {
      throw new EnclaveException(
          "The secret \"" + name + "\" has no version " + version + " here.");
    }
    return secret.clone();
  }

  /** A secret that is for another image or a later version counts as absent. */
  private static boolean opens(String name) {
    byte[] sealed = find(name);
    return sealed != null && open(name, sealed) != null;
  }

  private static byte @Nullable [] open(String name, byte[] sealed) {
    if (!Platforms.current().seals()) {
      return sealed.clone();
    }
    try {
      return Sealer.FOR_SECRETS.unseal(sealed, name.getBytes(UTF_8));
    } catch (UnsealException e) {
      return null;
    }
  }

  private static byte[] unseal(String name) {
    byte[] sealed = find(name);
    byte[] secret = sealed == null ? null : open(name, sealed);
    if (secret == null) {
      throw new EnclaveException("This enclave has no secret \"" + name + "\". " + whyNot(sealed));
    }
    return secret;
  }

  private static String whyNot(byte @Nullable [] sealed) {
    Identity own = Platforms.current().identity();
    if (sealed == null) {
      return "Send it with cleave provision, list it in the --secrets of cleave serve, or name a"
          + " broker in CLEAVE_KEYS."
          + (own.isSigned() ? "" : " If it was sent to a signed image, sign this one.");
    }
    int version = Sealer.versionOf(sealed);
    return version > own.version()
        ? "It belongs to security version "
            + version
            + ", and this image has "
            + own.version()
            + ". Serve a newer image."
        : "It was sent to another image alone, or its file is damaged. Provision it again.";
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
    byte[] sealed = replace ? null : find(name);
    if (sealed != null) {
      byte[] held = open(name, sealed);
      if (held == null || !MessageDigest.isEqual(secret, held)) {
        throw new EnclaveException(
            "The enclave's machine has another secret \""
                + name
                + "\". "
                + (held == null ? whyNot(sealed) + " " : "")
                + "To overwrite it, pass --replace.");
      }
    }
    Platform platform = Platforms.current();
    if (!platform.seals()) {
      IN_MEMORY.put(name, secret.clone());
      return;
    }
    // A product has one file for a name, whatever it is sealed to, or a replaced value could return
    // with another image.
    boolean signed = platform.identity().isSigned();
    platform.store(
        signed ? Sealing.SIGNER : Sealing.MEASUREMENT,
        name,
        Sealer.FOR_SECRETS.seal(secret, binding, name.getBytes(UTF_8)));
    if (signed) {
      platform.store(Sealing.MEASUREMENT, name, null);
    }
  }

  /** A signed image may have been given a secret before it was signed. */
  private static byte @Nullable [] find(String name) {
    Platform platform = Platforms.current();
    if (!platform.seals()) {
      return IN_MEMORY.get(name);
    }
    byte[] sealed = platform.identity().isSigned() ? platform.load(Sealing.SIGNER, name) : null;
    return sealed != null ? sealed : platform.load(Sealing.MEASUREMENT, name);
  }
}
