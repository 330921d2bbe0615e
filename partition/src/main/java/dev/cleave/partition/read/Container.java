package dev.cleave.partition.read;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** A jar or a class folder. */
public abstract sealed class Container implements AutoCloseable
    permits JarContainer, FolderContainer {
  private final Path path;

  Container(Path path) {
    this.path = path;
  }

  public static Container open(Path path) {
    if (!Files.exists(path)) {
      throw new BuildFailure(
          path.toString(),
          "there is no such jar or folder",
          "Check the path, and build the application first.");
    }
    try {
      return Files.isDirectory(path) ? new FolderContainer(path) : new JarContainer(path);
    } catch (IOException e) {
      throw unreadable(path.toString(), e);
    }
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
    return path + (this instanceof JarContainer ? "!/" : "/") + name;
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
}
