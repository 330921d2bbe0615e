package com.example.training.data;

import com.example.training.network.Network;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * For the owner: makes the enclave's checks on a folder of plain files, before any is encrypted.
 */
public final class Check {
  private Check() {}

  public static void main(String[] args) {
    if (args.length != 1) {
      System.err.println("usage: Check FOLDER");
      System.exit(2);
    }
    try {
      for (Part part : Part.values()) {
        System.out.println(part.images() + ": " + count(Path.of(args[0]), part) + " images");
      }
    } catch (IOException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(1);
    }
  }

  private static long count(Path folder, Part part) throws IOException {
    try (InputStream images = Files.newInputStream(folder.resolve(part.images()));
        InputStream labels = Files.newInputStream(folder.resolve(part.labels()))) {
      long count = length(IdxStream.images(part, images)) / Network.PIXELS;
      part.requireLabelEach(count, length(IdxStream.labels(part, labels)));
      return count;
    }
  }

  private static long length(InputStream stream) throws IOException {
    return stream.transferTo(OutputStream.nullOutputStream());
  }
}
