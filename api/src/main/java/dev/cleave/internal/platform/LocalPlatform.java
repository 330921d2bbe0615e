package dev.cleave.internal.platform;

import dev.cleave.EnclaveException;
import dev.cleave.Sealing;
import dev.cleave.internal.Packet;
import java.io.IOException;
import java.nio.file.FileSystemException;
import org.jspecify.annotations.Nullable;

/** A platform in the process that holds the root. */
public final class LocalPlatform implements Platform {
  private final Identity identity;
  private final Root root;
  private final Shelf state;
  private final @Nullable Counters counters;

  public LocalPlatform(Identity identity, Root root, Shelf state) {
    this(identity, root, state, null);
  }

  public LocalPlatform(Identity identity, Root root, Shelf state, @Nullable Counters counters) {
    this.counters = counters;
    this.identity = identity;
    this.root = root;
    this.state = state;
  }

  @Override
  public Identity identity() {
    return identity;
  }

  @Override
  public byte[] key(Sealing binding, int version) {
    if (version < 0 || version > identity.version()) {
      throw new EnclaveException("An enclave has no key of a newer security version.");
    }
    Packet info = new Packet().header("cleave-key 1\n").text(identity.backend());
    info.text(owner(binding)).number(version);
    try {
      return Crypto.expand(root.secret(binding), info.toBytes());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public boolean seals() {
    return root.seals();
  }

  /** A debug image is another owner, as anyone can read its memory. */
  private String owner(Sealing binding) {
    String prefix = identity.debug() ? "debug-" : "";
    if (binding == Sealing.MEASUREMENT) {
      return prefix + "image-" + identity.measurement();
    }
    if (!identity.isSigned()) {
      throw new EnclaveException(
          "This image is not signed, so nothing can be sealed to its signer. Run cleave sign on"
              + " it, and put enclave.sig beside the host's jar or name it in CLEAVE_SIGNATURE.");
    }
    return prefix + "signer-" + identity.signer() + "-" + identity.product();
  }

  @Override
  public synchronized byte[] evidence(String purpose, byte[] data) {
    try {
      return root.vouchFor(identity.claims(purpose, data));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public synchronized long count(int index, boolean advanceFirst) {
    if (counters == null) {
      return Platform.super.count(index, advanceFirst);
    }
    Counters.requireIndex(index);
    try {
      return counters.read(index, advanceFirst);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public byte @Nullable [] load(Sealing binding, String name) {
    try {
      return state.read(file(binding, name));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void store(Sealing binding, String name, byte @Nullable [] sealed) {
    try {
      if (sealed == null) {
        state.delete(file(binding, name));
      } else {
        state.replace(file(binding, name), sealed);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private String file(Sealing binding, String name) {
    if (!Identity.isName(name)) {
      throw new EnclaveException("A secret's name is " + Identity.NAME_RULE + ".");
    }
    return "secrets/" + owner(binding) + "/" + name;
  }

  public static EnclaveException failure(IOException cause) {
    return new EnclaveException(
        cause instanceof FileSystemException refused
            ? "The state folder cannot be used at "
                + refused.getFile()
                + " ("
                + (refused.getReason() != null ? refused.getReason() : "access was refused")
                + "). Mend it, or name another with CLEAVE_STATE or cleave serve --state."
            : String.valueOf(cause.getMessage()));
  }
}
