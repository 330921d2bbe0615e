package com.example.training.data;

import java.io.IOException;

/** Names a file and its fault. It quotes nothing from the file, so it may leave the enclave. */
public final class BadDataException extends IOException {
  private static final long serialVersionUID = 1L;

  BadDataException(String file, String fault) {
    super(file + " " + fault + ".");
  }
}
