package dev.cleave.cli;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.IOException;
import java.nio.file.FileSystemException;

/** A failure whose message already gives the cause and the fix. */
final class Explained extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Explained(String message) {
    super(message);
  }

  Explained(IOException cause) {
    super(
        cause instanceof FileSystemException
            ? BuildFailure.describe(cause) + ". Check the path, and that this user may use it."
            : cause.getMessage(),
        cause);
  }
}
