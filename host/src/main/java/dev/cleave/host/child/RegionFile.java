package dev.cleave.host.child;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.channel.Layout;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The file behind the shared region. Only its owner can open it, and the launcher unlinks it. */
public record RegionFile(Path path, ByteBuffer memory) {
  /** The folder in which one can be made now. */
  public static Path probe() throws IOException {
    RegionFile region = create();
    region.unlink();
    return requireNonNull(region.path.getParent());
  }

  public static RegionFile create() throws IOException {
    return create(Layout.REGION_BYTES);
  }

  /** The file has {@code bytes}, and the region lies at its start. */
  public static RegionFile create(int bytes) throws IOException {
    List<String> failures = new ArrayList<>();
    for (String folder : List.of("/dev/shm", System.getProperty("java.io.tmpdir", "/tmp"))) {
      try {
        return create(Path.of(folder).toAbsolutePath(), bytes);
      } catch (IOException e) {
        failures.add(e.toString());
      }
    }
    throw new IOException(
        "There is no room for "
            + Layout.REGION_BYTES
            + " bytes of shared memory: "
            + failures
            + ". Make /dev/shm writable, or set java.io.tmpdir to a folder that is.");
  }

  private static RegionFile create(Path folder, int bytes) throws IOException {
    Path path = createEmpty(folder);
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      fill(file);
      file.setLength(bytes);
      return new RegionFile(
          path, file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, Layout.REGION_BYTES));
    } catch (IOException e) {
      Files.deleteIfExists(path);
      throw e;
    }
  }

  /** Writes a region out, so that a full file system is an error now and not a crash later. */
  public static void fill(RandomAccessFile file) throws IOException {
    byte[] zeros = new byte[1 << 16];
    for (int left = Layout.REGION_BYTES; left > 0; left -= zeros.length) {
      file.write(zeros, 0, Math.min(left, zeros.length));
    }
  }

  /**
   * Like {@code Files.createTempFile}, whose secure generator would slow the start. The name is no
   * secret.
   */
  private static Path createEmpty(Path folder) throws IOException {
    while (true) {
      try {
        return Files.createFile(
            folder.resolve(
                "cleave-"
                    + Long.toUnsignedString(ThreadLocalRandom.current().nextLong())
                    + ".region"),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      } catch (FileAlreadyExistsException taken) {
        // Another name, then.
      }
    }
  }

  /** For when the launcher did not get as far. */
  public void unlink() {
    path.toFile().delete();
  }
}
