package dev.cleave.enclave.vm;

import dev.cleave.enclave.keeper.Keeper;
import dev.cleave.enclave.tpm.TpmRoot;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.LocalPlatform;
import dev.cleave.internal.platform.Platform;
import dev.cleave.internal.platform.Shelf;
import java.io.IOException;
import java.util.List;

/** Where a guest's keys and evidence come from. */
final class GuestPlatform implements Keeper.Opener {
  private static final int DIGEST_DIGITS = 64;

  private final Identity identity;
  private final Shelf shelf;

  /**
   * An image cannot hold its own measurement, so the host tells it. Only what the TPM or the
   * processor has measured vouches for the guest.
   */
  GuestPlatform(List<String> told, Shelf shelf) throws IOException {
    this.shelf = shelf;
    String signer = told.get(1);
    boolean unsigned = told.subList(1, 4).equals(List.of(Identity.NONE, Identity.NONE, "0"));
    int version = Integer.parseInt(told.get(3));
    if (!isDigest(told.get(0))
        || !(unsigned || (isDigest(signer) && Identity.isName(told.get(2))))
        || version < 0
        || version > Identity.MAX_VERSION) {
      throw new IOException("the host gave the guest an impossible identity");
    }
    identity = new Identity("vm", false, told.get(0), signer, told.get(2), version);
  }

  private static boolean isDigest(String text) {
    return text.length() == DIGEST_DIGITS && Identity.isName(text);
  }

  @Override
  public Platform open() throws IOException {
    if (Boolean.getBoolean(Steward.CONFIDENTIAL_PROPERTY)) {
      return new LocalPlatform(identity, TsmRoot.open(), shelf);
    }
    return new LocalPlatform(identity, TpmRoot.openMeasured(shelf, "/dev/tpmrm0"), shelf);
  }
}
