package dev.cleave.cli;

import dev.cleave.shield.DataKey;
import dev.cleave.shield.ShieldException;
import dev.cleave.shield.internal.format.Chunks;
import dev.cleave.shield.internal.format.Decrypting;
import dev.cleave.shield.internal.format.Header;
import dev.cleave.shield.internal.format.Layout;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An encrypted file on the owner's disk. Its failures name it. */
record EncryptedFile(Path path, Header header) {
  /** A folder stands for its files, without the marks and checksums that engines leave there. */
  static List<Path> list(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> all = Files.list(path)) {
      List<Path> files =
          all.filter(file -> !String.valueOf(file.getFileName()).matches("(?s)[._].*"))
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new IOException(path + " has no files. Check that the job has finished.");
      }
      return files;
    }
  }

  static EncryptedFile at(Path path) throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new IOException(path + " is no plain file. Name one, or - for standard input.");
    }
    try (InputStream in = Files.newInputStream(path)) {
      return new EncryptedFile(path, Decrypting.headerOf(in));
    } catch (ShieldException e) {
      throw named(path, e);
    }
  }

  void decrypt(DataKey key, OutputStream out) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      in.skipNBytes(Layout.HEADER);
      new Decrypting(header, key, in).transferTo(out);
    } catch (ShieldException e) {
      throw named(path, e);
    }
  }

  /** Opens only the last chunk, which vouches for the header and for their number. */
  long chunks(DataKey key) throws IOException {
    long chunks = Layout.chunksIn(Files.size(path));
    try (InputStream in = Files.newInputStream(path)) {
      in.skipNBytes(Layout.offsetOf(chunks - 1));
      new Chunks(header, key, chunks - 1, in::readAllBytes).next(new byte[Layout.PLAIN], 0);
      return chunks;
    } catch (ShieldException e) {
      throw named(path, e);
    }
  }

  private static IOException named(Path path, ShieldException cause) {
    return new IOException(path + ": " + cause.getMessage(), cause);
  }
}
