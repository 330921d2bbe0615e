package dev.cleave.service.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.internal.platform.VersionFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;

/** Where one secret's versions are kept. No message of it holds a secret or a credential. */
public interface Source {
  /** The map is never empty. */
  NavigableMap<Integer, byte[]> fetch(Guard guard) throws IOException;

  /** Refuses a file or folder that the wrong users could reach. */
  interface Guard {
    /** Where no host runs, only the administrator says who may read a file. */
    Guard NONE =
        new Guard() {
          @Override
          public void requireFixed(Path path) {}

          @Override
          public void requirePrivate(Path path) {}
        };

    /** No host may be able to change it. */
    void requireFixed(Path path) throws IOException;

    /** Nor to read it. */
    void requirePrivate(Path path) throws IOException;

    /** A password or token, without the line end that editors add. */
    default String readCredential(Path file) throws IOException {
      requirePrivate(file);
      String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "").strip();
      if (text.isEmpty() || text.chars().anyMatch(Character::isISOControl)) {
        throw new IOException(file + " must hold one line of text.");
      }
      return text;
    }
  }

  /** A folder of plain files, or one such file. */
  static Source ofFiles(Path path) {
    return guard -> {
      guard.requirePrivate(path);
      return VersionFiles.read(path);
    };
  }
}
