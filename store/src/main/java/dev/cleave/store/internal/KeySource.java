package dev.cleave.store.internal;

import org.jspecify.annotations.Nullable;

/** Where the key of a store's roots comes from. A root names the kind and version that it has. */
public interface KeySource {
  char kind();

  /** The version for new roots. */
  int version();

  /** Returns null for a version that is not to be had here. */
  byte @Nullable [] material(int version);
}
