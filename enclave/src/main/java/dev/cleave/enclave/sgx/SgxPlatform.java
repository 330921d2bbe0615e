package dev.cleave.enclave.sgx;

import dev.cleave.EnclaveException;
import dev.cleave.Sealing;
import dev.cleave.enclave.Main;
import dev.cleave.internal.platform.FileRoot;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.LocalPlatform;
import dev.cleave.internal.platform.Platform;
import dev.cleave.internal.platform.Shelf;
import java.io.File;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * On SGX, each kind of sealing rests on the processor's key of that kind, and nothing of the
 * identity comes from the host. Without it, this is a software platform with another name.
 */
public final class SgxPlatform implements Platform {
  public static final String PRODUCT_PROPERTY = "cleave.sgx.product";
  public static final String VERSION_PROPERTY = "cleave.sgx.version";

  /** The back end that evidence names when no hardware stands behind it. */
  private static final String DIRECT = "sgx-direct";

  private final AttestationFiles files;
  private final Shelf shelf;
  private final String product;
  private final int version;
  private @Nullable Platform platform;

  SgxPlatform(File attestation, Shelf shelf, String product, int version) {
    files = new AttestationFiles(attestation);
    this.shelf = shelf;
    this.product = product;
    this.version = version;
  }

  /** A failure is tried again at the next request, by when it may have been mended. */
  private synchronized Platform opened() {
    try {
      if (platform == null && files.exist()) {
        platform = new LocalPlatform(files.identity(product, version), new SgxRoot(files), shelf);
      } else if (platform == null) {
        Identity told = HostShelf.identity(DIRECT, Boolean.getBoolean(Main.DEBUG_PROPERTY));
        platform = new LocalPlatform(told, FileRoot.open(shelf), shelf);
      }
      return platform;
    } catch (IOException e) {
      throw LocalPlatform.failure(e);
    }
  }

  private Platform of(Sealing binding) {
    if (binding == Sealing.SIGNER && !identity().isSigned() && files.exist()) {
      throw new EnclaveException(
          "This image names no product, so nothing can be sealed to its signer. Set product under"
              + " [sgx] in cleave.toml.");
    }
    return opened();
  }

  @Override
  public Identity identity() {
    return opened().identity();
  }

  @Override
  public byte[] key(Sealing binding, int version) {
    return of(binding).key(binding, version);
  }

  @Override
  public byte[] evidence(String purpose, byte[] data) {
    return opened().evidence(purpose, data);
  }

  @Override
  public byte @Nullable [] load(Sealing binding, String name) {
    return of(binding).load(binding, name);
  }

  @Override
  public void store(Sealing binding, String name, byte @Nullable [] sealed) {
    of(binding).store(binding, name, sealed);
  }
}
