package dev.cleave.internal.platform;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/**
 * A folder that only its owner can enter. A file appears in it whole and on disk, or not at all.
 */
public final class StateFolder implements Shelf {
  private final Path path;
  private final boolean posix;

  private StateFolder(Path path) {
    this.path = path;
    posix = path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Makes the folder if need be, and refuses one that another user could read or has made. */
  public static StateFolder open(Path path) throws IOException {
    StateFolder state = new StateFolder(path);
    state.make(path);
    if (state.posix) {
      if (!PosixFilePermissions.toString(Files.getPosixFilePermissions(path)).endsWith("------")) {
        throw new IOException(
            "The state folder " + path + " is open to other users. Run chmod 700 on it.");
      }
      Path probe = Files.createTempFile(path, ".probe", "");
      boolean own = Files.getOwner(probe).equals(Files.getOwner(path));
      Files.delete(probe);
      if (!own) {
        throw new IOException(
            "The state folder "
                + path
                + " belongs to another user. Run as that one, or name another.");
      }
    }
    return state;
  }

  StateFolder folder(String name) throws IOException {
    return open(path.resolve(name));
  }

  public Path resolve(String name) {
    return path.resolve(name);
  }

  @Override
  public String place(String name) {
    return path.resolve(name).toString();
  }

  @Override
  public byte @Nullable [] read(String name) throws IOException {
    try {
      return Files.readAllBytes(path.resolve(name));
    } catch (NoSuchFileException absent) {
      return null;
    }
  }

  @Override
  public byte[] create(String name, byte[] bytes) throws IOException {
    Path file = path.resolve(name);
    Path draft = draft(file, bytes);
    try {
      Files.createLink(file, draft);
    } catch (FileAlreadyExistsException e) {
      // Another was quicker.
    } finally {
      Files.delete(draft);
    }
    flushParent(file);
    return Files.readAllBytes(file);
  }

  @Override
  public void replace(String name, byte[] bytes) throws IOException {
    Path file = path.resolve(name);
    Files.move(draft(file, bytes), file, StandardCopyOption.ATOMIC_MOVE);
    flushParent(file);
  }

  @Override
  public void delete(String name) throws IOException {
    if (Files.deleteIfExists(path.resolve(name))) {
      flushParent(path.resolve(name));
    }
  }

  private Path draft(Path file, byte[] bytes) throws IOException {
    Path folder = requireNonNull(file.getParent());
    make(folder);
    Path draft = Files.createTempFile(folder, ".draft", "");
    try (FileChannel out = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
        out.write(rest);
      }
      out.force(true);
      return draft;
    } catch (IOException e) {
      Files.delete(draft);
      throw new IOException(file + " cannot be written (" + e.getMessage() + ").", e);
    }
  }

  private void make(Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent == null || Files.isDirectory(folder)) {
      return;
    }
    make(parent);
    if (posix) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
    flushParent(folder);
  }

  private void flushParent(Path file) throws IOException {
    if (posix) {
      try (FileChannel folder = FileChannel.open(requireNonNull(file.getParent()))) {
        folder.force(true);
      }
    }
  }
}
