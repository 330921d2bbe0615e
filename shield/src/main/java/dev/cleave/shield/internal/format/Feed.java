package dev.cleave.shield.internal.format;

import java.io.IOException;

/** Ciphertext on its way in, a block for each call. */
public interface Feed {
  /** Empty at the end. */
  byte[] next() throws IOException;
}
