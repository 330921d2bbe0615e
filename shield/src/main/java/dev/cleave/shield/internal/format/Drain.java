package dev.cleave.shield.internal.format;

import java.io.IOException;

/** Ciphertext on its way out, a block for each call. */
public interface Drain {
  /** Takes over the array. */
  void put(byte[] block) throws IOException;
}
