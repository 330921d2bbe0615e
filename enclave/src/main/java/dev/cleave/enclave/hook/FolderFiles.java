package dev.cleave.enclave.hook;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For a path in a protected folder, each method stands in for the JDK's own of that name, which
 * would not go through a provider.
 */
public final class FolderFiles {
  // As in java.io.FileSystem.
  private static final int EXISTS = 1;
  private static final int REGULAR = 2;
  private static final int DIRECTORY = 4;
  private static final int HIDDEN = 8;
  private static final int EXECUTE = 1;

  private FolderFiles() {}

  public static Path toRealPath(Path path) throws IOException {
    Folders.provider(path).checkAccess(path);
    return path.toAbsolutePath().normalize();
  }

  public static URI toUri(Path path) {
    String plain = new File(path.toAbsolutePath().toString()).toURI().toASCIIString();
    return URI.create("file://" + plain.substring("file:".length()));
  }

  public static boolean isReadable(Path path) {
    return Files.exists(path);
  }

  public static boolean isWritable(Path path) {
    return Files.exists(path);
  }

  public static boolean isExecutable(Path path) {
    return Files.isDirectory(path);
  }

  public static String canonicalize(String name) {
    return Path.of(name).toAbsolutePath().normalize().toString();
  }

  public static int getBooleanAttributes(File file) {
    Path path = file.toPath();
    return (Files.isDirectory(path)
            ? EXISTS | DIRECTORY
            : Files.exists(path) ? EXISTS | REGULAR : 0)
        | (file.getName().startsWith(".") ? HIDDEN : 0);
  }

  public static boolean hasBooleanAttributes(File file, int attributes) {
    return (getBooleanAttributes(file) & attributes) == attributes;
  }

  public static boolean checkAccess(File file, int access) {
    return access == EXECUTE ? file.isDirectory() : file.exists();
  }

  public static boolean createFileExclusively(String name) throws IOException {
    try {
      Files.createFile(Path.of(name));
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  public static long getLastModifiedTime(File file) {
    try {
      return Files.getLastModifiedTime(file.toPath()).toMillis();
    } catch (IOException e) {
      return 0;
    }
  }

  public static boolean setLastModifiedTime(File file, long millis) {
    try {
      Files.setLastModifiedTime(file.toPath(), FileTime.fromMillis(millis));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  public static long getLength(File file) {
    try {
      return Files.size(file.toPath());
    } catch (IOException e) {
      return 0;
    }
  }

  public static boolean delete(File file) {
    try {
      return Files.deleteIfExists(file.toPath());
    } catch (IOException e) {
      return false;
    }
  }

  public static boolean createDirectory(File file) {
    try {
      Files.createDirectory(file.toPath());
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  public static boolean rename(File from, File to) {
    try {
      Files.move(from.toPath(), to.toPath(), StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  public static String @Nullable [] list(File folder) {
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder.toPath())) {
      List<String> names = new ArrayList<>();
      for (Path path : paths) {
        names.add(String.valueOf(path.getFileName()));
      }
      return names.toArray(new String[0]);
    } catch (IOException e) {
      return null;
    }
  }
}
