package dev.cleave.store;

import static java.util.Objects.requireNonNull;

import dev.cleave.Enclave;
import dev.cleave.Sealing;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.store.internal.KeySource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The key that guards a store. A store that opens with an earlier version of it, or with one that
 * {@link #orElse} names, moves to this one: the earlier key reads nothing that is written after.
 */
public final class StoreKey {
  private static final int LEAST_BYTES = 16;

  final List<KeySource> sources;

  private StoreKey(List<KeySource> sources) {
    this.sources = sources;
  }

  /** As for {@link Enclave#seal}. {@link Sealing#SIGNER} lets later versions open the store. */
  public static StoreKey sealed(Sealing to) {
    return new StoreKey(List.of(new Sealed(requireNonNull(to))));
  }

  /** A secret as for {@link Enclave#secret}, of 16 random bytes or more. */
  public static StoreKey secret(String name) {
    return new StoreKey(List.of(new Provisioned(requireNonNull(name))));
  }

  /** 16 random bytes or more, which the host must not know. It is not for a password. */
  public static StoreKey of(byte[] key) {
    return new StoreKey(List.of(new Given(longEnough(key.clone()))));
  }

  /** This key, for a store that may still be under another. */
  public StoreKey orElse(StoreKey earlier) {
    List<KeySource> both = new ArrayList<>(sources);
    both.addAll(earlier.sources);
    return new StoreKey(both);
  }

  private static byte[] longEnough(byte[] key) {
    if (key.length < LEAST_BYTES) {
      throw new IllegalArgumentException(
          "A store's key has at least "
              + LEAST_BYTES
              + " random bytes. Make one with cleave keygen --data.");
    }
    return key;
  }

  private record Sealed(Sealing to) implements KeySource {
    @Override
    public char kind() {
      return to == Sealing.SIGNER ? 'S' : 'M';
    }

    @Override
    public int version() {
      return to == Sealing.SIGNER ? Platforms.current().identity().version() : 0;
    }

    @Override
    public byte @Nullable [] material(int version) {
      return version < 0 || version > version() ? null : Platforms.current().key(to, version);
    }
  }

  private record Provisioned(String name) implements KeySource {
    @Override
    public char kind() {
      return 'P';
    }

    @Override
    public int version() {
      return Enclave.secretVersion(name);
    }

    @Override
    public byte @Nullable [] material(int version) {
      return Enclave.hasSecret(name, version) ? longEnough(Enclave.secret(name, version)) : null;
    }
  }

  private static final class Given implements KeySource {
    private final byte[] key;

    Given(byte[] key) {
      this.key = key;
    }

    @Override
    public char kind() {
      return 'K';
    }

    @Override
    public int version() {
      return 0;
    }

    @Override
    public byte[] material(int version) {
      return key;
    }
  }
}
