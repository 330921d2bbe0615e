package dev.cleave.benchmarks.store;

import static java.util.Objects.requireNonNull;

import dev.cleave.Untrusted;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A checkpoint that the host replaces atomically and durably. */
@Untrusted
final class HostFile {
  private final Path file;
  private final Path draft;
  private @Nullable FileChannel open;

  HostFile(String name) {
    file = Path.of(name);
    draft = Path.of(name + ".new");
  }

  void append(byte[] bytes) throws IOException {
    if (open == null) {
      open = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }
    for (ByteBuffer left = ByteBuffer.wrap(bytes); left.hasRemaining(); ) {
      open.write(left);
    }
  }

  void commit() throws IOException {
    try (FileChannel written = requireNonNull(open);
        FileChannel folder = FileChannel.open(file.getParent())) {
      written.force(true);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      folder.force(true);
      open = null;
    }
  }

  byte[] readAll() throws IOException {
    return Files.readAllBytes(file);
  }

  byte[] read(long position, int length) throws IOException {
    try (FileChannel in = FileChannel.open(file)) {
      ByteBuffer piece = ByteBuffer.allocate(length);
      if (in.read(piece, position) != length) {
        throw new EOFException();
      }
      return piece.array();
    }
  }
}
