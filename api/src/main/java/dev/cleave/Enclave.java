package dev.cleave;

import dev.cleave.internal.Connections;
import dev.cleave.internal.Whereabouts;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.internal.platform.Sealer;
import dev.cleave.internal.platform.Secrets;
import org.jspecify.annotations.Nullable;

/**
 * What code can ask of the enclave. Outside one, sealing, evidence and secrets work with a
 * development key that protects nothing, and warn so.
 */
public final class Enclave {
  private Enclave() {}

  /** Returns true inside an enclave, and false on the host and in a program that was not split. */
  public static boolean isInside() {
    return Whereabouts.isInside();
  }

  /**
   * Returns its argument, and says that the result may leave the enclave with all that it holds,
   * though it depends on a secret. Use the result: the argument stays secret. The report lists each
   * call for a reviewer.
   */
  public static <T extends @Nullable Object> T declassify(T value) {
    return value;
  }

  /** The same, without boxing. */
  public static boolean declassify(boolean value) {
    return value;
  }

  /** The same, without boxing. */
  public static byte declassify(byte value) {
    return value;
  }

  /** The same, without boxing. */
  public static char declassify(char value) {
    return value;
  }

  /** The same, without boxing. */
  public static short declassify(short value) {
    return value;
  }

  /** The same, without boxing. */
  public static int declassify(int value) {
    return value;
  }

  /** The same, without boxing. */
  public static long declassify(long value) {
    return value;
  }

  /** The same, without boxing. */
  public static float declassify(float value) {
    return value;
  }

  /** The same, without boxing. */
  public static double declassify(double value) {
    return value;
  }

  /**
   * Lets go of the object behind a proxy now, without waiting for the collector. Later use of the
   * proxy throws {@link EnclaveException}. Neither side's collector sees a cycle that spans the
   * wall, so this is the way to free one. It does nothing for any other object, and in an unsplit
   * program.
   */
  public static void release(Object proxy) {
    Connections.release(proxy);
  }

  /**
   * Encrypts data that only this very image can unseal, on this machine. Any change to the image
   * loses it: use {@link Sealing#SIGNER} for data that must outlive an upgrade.
   */
  public static byte[] seal(byte[] data) {
    return seal(data, Sealing.MEASUREMENT);
  }

  /** Encrypts data that only the enclaves that {@code to} names can unseal, on this machine. */
  public static byte[] seal(byte[] data, Sealing to) {
    return seal(data, to, new byte[0]);
  }

  /**
   * The same, and {@link #unseal(byte[], byte[])} must be given the same {@code context}. A
   * record's name there keeps the host from passing one sealed record off as another.
   */
  public static byte[] seal(byte[] data, Sealing to, byte[] context) {
    return Sealer.FOR_DATA.seal(data, to, context);
  }

  /**
   * Returns what was sealed. The host may hand back an older copy.
   *
   * @throws UnsealException if the data was changed or is not for this enclave
   */
  public static byte[] unseal(byte[] sealed) {
    return unseal(sealed, new byte[0]);
  }

  /** Returns what was sealed with a context. */
  public static byte[] unseal(byte[] sealed, byte[] context) {
    return Sealer.FOR_DATA.unseal(sealed, context);
  }

  /**
   * Returns evidence, for {@code cleave verify}, that this enclave vouches for up to 1,024 bytes,
   * such as a public key and a verifier's nonce.
   */
  public static byte[] attest(byte[] data) {
    return Platforms.current().evidence(Identity.APPLICATION, data.clone());
  }

  /**
   * Returns a fresh copy of the current version of a secret, which {@code cleave provision} has
   * sent or {@code cleave serve} supplies.
   *
   * @throws EnclaveException if there is none of that name
   */
  public static byte[] secret(String name) {
    return Secrets.read(name);
  }

  /** The same for one version, such as the one that made a stored token. */
  public static byte[] secret(String name, int version) {
    return Secrets.read(name, version);
  }

  /** Returns the version of a secret to use for new data. It may change at any time. */
  public static int secretVersion(String name) {
    return Secrets.version(name);
  }

  /** Returns whether the enclave has a secret. */
  public static boolean hasSecret(String name) {
    return Secrets.exists(name);
  }

  /** Returns whether it has that version. */
  public static boolean hasSecret(String name, int version) {
    return Secrets.exists(name, version);
  }
}
