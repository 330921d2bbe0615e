package dev.cleave.shield;

import dev.cleave.Enclave;
import dev.cleave.internal.Packet;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.VersionFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;

/**
 * A named secret with numbered versions, under which data is encrypted. Each file and record says
 * which name and version it needs.
 */
public abstract class DataKey {
  /** The least that a secret must have. They must be random: a password will not do. */
  public static final int BYTES = 32;

  private final String name;

  private DataKey(String name) {
    if (!Identity.isName(name)) {
      throw new ShieldException("A key's name is " + Identity.NAME_RULE + ".");
    }
    this.name = name;
  }

  /** The enclave's {@link Enclave#secret} of that name. */
  public static DataKey ofSecret(String name) {
    return new DataKey(name) {
      @Override
      public int version() {
        return Enclave.secretVersion(name);
      }

      @Override
      byte[] secret(int version) {
        return Enclave.secret(name, version);
      }
    };
  }

  /**
   * For the data's owner: a file, or a folder with a file for each version, named 1, 2 and so on.
   * The key has the name of that file or folder.
   */
  public static DataKey read(Path path) throws IOException {
    if (!Files.exists(path)) {
      throw new IOException(path + " does not exist. Make a key with cleave keygen --data.");
    }
    String name = String.valueOf(path.toAbsolutePath().normalize().getFileName());
    if (name.matches("[0-9]+")) {
      throw new IOException(path + " is named like one version of a key. Name the key's folder.");
    }
    NavigableMap<Integer, byte[]> versions = VersionFiles.read(path);
    return new DataKey(name) {
      @Override
      public int version() {
        return versions.lastKey();
      }

      @Override
      byte[] secret(int version) {
        byte[] secret = versions.get(version);
        if (secret == null) {
          throw new ShieldException(
              "The data needs version "
                  + version
                  + " of the key. Put it in a folder "
                  + path
                  + ", as a file with that number for its name.");
        }
        return secret;
      }
    };
  }

  public final String name() {
    return name;
  }

  /** The one for new data. */
  public abstract int version();

  abstract byte[] secret(int version);

  /** A key for one use, by HKDF with SHA-256. It is for Cleave's own formats. */
  public final byte[] derive(int version, String use, byte[] context) {
    byte[] secret = secret(version);
    if (secret.length < BYTES) {
      throw new ShieldException(
          "The key "
              + name
              + " has under "
              + BYTES
              + " bytes. Make one with cleave keygen --data.");
    }
    return Crypto.expand(
        Crypto.hmac(new byte[BYTES]).doFinal(secret),
        new Packet().text(use).bytes(context).toBytes());
  }

  /** Fails unless this is the key that some data names. */
  public final void requireName(String needed) {
    if (!name.equals(needed)) {
      throw new ShieldException(
          "The data is under the key " + needed + ", and this is the key " + name + ".");
    }
  }
}
