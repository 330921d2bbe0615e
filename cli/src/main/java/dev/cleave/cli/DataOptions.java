package dev.cleave.cli;

import dev.cleave.shield.DataKey;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import picocli.CommandLine.Option;

/** The key and the output of the commands that a data's owner runs. */
final class DataOptions {
  static final Path STANDARD = Path.of("-");
  private static final int BUFFER_BYTES = 1 << 16;

  @Option(
      names = "--key",
      required = true,
      paramLabel = "PATH",
      description =
          "A key from cleave keygen --data, or a folder of its versions. The enclave's secret must"
              + " have this file's name.")
  private Path key = Path.of("");

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The file to write, or - for standard output.")
  private Path out = Path.of("");

  @Option(names = "--replace", description = "Overwrite that file.")
  private boolean replace;

  interface Work {
    void run(DataKey key, OutputStream out) throws IOException;
  }

  static InputStream open(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a folder. Name a file.");
    }
    return file.equals(STANDARD) ? System.in : Files.newInputStream(file);
  }

  /**
   * The file appears only once it is whole. If it is {@code secret}, only its owner can read it.
   */
  void write(boolean secret, Work work) {
    try {
      DataKey loaded = DataKey.read(key);
      if (out.equals(STANDARD)) {
        // System.out would hide a failed write.
        run(work, loaded, new FileOutputStream(FileDescriptor.out));
        return;
      }
      requireFree();
      Path draft = Files.createTempFile(out.toAbsolutePath().resolveSibling("."), ".cleave", "");
      draft.toFile().deleteOnExit();
      run(work, loaded, Files.newOutputStream(draft));
      if (!secret && draft.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-r--r--"));
      }
      Files.move(draft, out, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new Explained(e);
    }
  }

  private void requireFree() throws IOException {
    if (!Files.isDirectory(out.toAbsolutePath().resolveSibling("."))) {
      throw new IOException("The folder of " + out + " does not exist. Make it first.");
    } else if (!Files.exists(out, LinkOption.NOFOLLOW_LINKS)) {
      return;
    } else if (!Files.isRegularFile(out)) {
      throw new IOException(out + " is no plain file. Give --out a file's name, or -.");
    } else if (out.toRealPath().startsWith(key.toRealPath())) {
      throw new IOException(out + " is the key. Give --out another name.");
    } else if (!replace) {
      throw new IOException(out + " exists. Give --out another name, or pass --replace.");
    }
  }

  private static void run(Work work, DataKey key, OutputStream target) throws IOException {
    try (OutputStream buffered = new BufferedOutputStream(target, BUFFER_BYTES)) {
      work.run(key, buffered);
    }
  }
}
