package dev.cleave.internal.platform;

import java.nio.file.DirectoryStream;
import java.io.FileInputStream;
import java.nio.file.Files;
import java.io.IOException;
import java.io.InputStream;
import java.util.NavigableMap;
import java.nio.file.Path;
import java.util.TreeMap;

/** Reads a secret from disk: a folder with a file for each version, or one file for version 1. */
public final class VersionFiles {
  private VersionFiles() {}

  /** The map is never empty. */
  public static NavigableMap<Integer, byte[]> read(Path path) throws IOException {
    NavigableMap<Integer, byte[]> versions = new TreeMap<>();
    if (!Files.isDirectory(path)) {
      versions.put(1, contents(path));
      return versions;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(path)) {
      for (Path file : files) {
        String name = String.valueOf(file.getFileName());
        // Kubernetes keeps its own links beside the files, and editors their drafts.
        if (name.startsWith(".")) {
          continue;
        }
        if (!name.matches("[1-9]\\d{0,8}")) {
          throw new IOException(file + " is no version. Name each file by its number: 1, 2 and so on.");
        }
        versions.put(Integer.valueOf(name), contents(file));
      }
    }
    if (versions.isEmpty()) {
      throw new IOException(path + " is empty. Put the secret there in a file named 1.");
    }
    return versions;
  }

  private static byte[] contents(Path file) throws IOException {
    try (InputStream in = new FileInputStream(file.toFile())) {
      byte[] bytes = in.readNBytes(Secrets.MAX_BYTES + 1);
      if (bytes.length == 0 || bytes.length > Secrets.MAX_BYTES) {
        throw new IOException(file + " must hold from 1 to " + Secrets.MAX_BYTES + " bytes.");
      }
      return bytes;
    }
  }
}
