package dev.cleave.oci;

import java.io.IOException;
import java.nio.file.Path;

/** Puts layers on a base, and writes the OCI archive. */
public interface Assembler {
  /** A base that can run the enclave. */
  interface Base {
    /** Returns the digest of the image's manifest. */
    String write(Blueprint blueprint, Path archive) throws IOException;
  }

  /**
   * Reads or pulls the base, and refuses one that is not for this machine.
   *
   * @param work an empty folder
   */
  Base open(ServiceImage.Request request, Machine machine, Path work) throws IOException;
}
