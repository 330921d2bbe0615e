package dev.cleave.partition.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32C;

/** A jar or a class folder. */
public abstract sealed class Container implements AutoCloseable
    permits JarContainer, FolderContainer, Bundle {
  private final Path path;

  /** What messages call it. */
  private final String label;

  Container(Path path, String label) {
    this.path = path;
    this.label = label;
  }

  public static Container open(Path path) {
    return open(path, path.toString());
  }

  static Container open(Path path, String label) {
    if (!Files.exists(path)) {
      throw new BuildFailure(
          label,
          "there is no such jar or folder",
          "Check the path, and build the application first.");
    }
    try {
      return Files.isDirectory(path) ? new FolderContainer(path) : new JarContainer(path, label);
    } catch (IOException e) {
      throw unreadable(label, e);
    }
  }

  /** Changes with the names and contents of its files. */
  public long checksum() {
    CRC32C sum = new CRC32C();
    for (String name : names()) {
      sum.update((name + " " + checksum(name) + "\n").getBytes(UTF_8));
    }
    return sum.getValue();
  }

  long checksum(String name) {
    CRC32C sum = new CRC32C();
    sum.update(read(name));
    return sum.getValue();
  }

  public boolean isMultiRelease() {
    return isJar()
        && "true"
            .equalsIgnoreCase(
                manifest().getMainAttributes().getValue(Attributes.Name.MULTI_RELEASE));
  }

  public Path path() {
    return path;
  }

  public String fileName() {
    return String.valueOf(path.toAbsolutePath().normalize().getFileName());
  }

  /** Its files, and for a jar its folder entries too, in a fixed order. */
  public abstract List<String> names();

  public abstract boolean has(String name);

  abstract byte[] load(String name) throws IOException;

  public byte[] read(String name) {
    try {
      return load(name);
    } catch (IOException e) {
      throw unreadable(place(name), e);
    }
  }

  public String place(String name) {
    return label + (this instanceof JarContainer ? "!/" : "/") + name;
  }

  public boolean isJar() {
    return this instanceof JarContainer;
  }

  public Manifest manifest() {
    try {
      return has(JarFile.MANIFEST_NAME)
          ? new Manifest(new ByteArrayInputStream(load(JarFile.MANIFEST_NAME)))
          : new Manifest();
    } catch (IOException e) {
      throw unreadable(place(JarFile.MANIFEST_NAME), e);
    }
  }

  private static BuildFailure unreadable(String place, IOException e) {
    boolean corrupt = !(e instanceof FileSystemException || e instanceof FileNotFoundException);
    return new BuildFailure(
        place,
        (corrupt ? "this is corrupt, or not a jar (" : "this cannot be read (")
            + BuildFailure.describe(e)
            + ")",
        corrupt ? "Build or download it again." : "Check the path and its permissions.");
  }

  @Override
  public void close() throws IOException {}

  /** For when a failure is being reported already. */
  void closeQuietly() {
    try {
      close();
    } catch (IOException e) {
      // At worst a temporary folder stays.
    }
  }
}
