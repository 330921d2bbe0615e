package dev.cleave.host.vm.files;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Map;

/** A failure, as Linux numbers it. */
final class Errno extends IOException {
  private static final long serialVersionUID = 1;

  static final int ENOENT = 2;
  static final int EIO = 5;
  static final int EBADF = 9;
  static final int EAGAIN = 11;
  static final int EACCES = 13;
  static final int EEXIST = 17;
  static final int ENOTDIR = 20;
  static final int EINVAL = 22;
  static final int ENOSYS = 38;
  static final int ENOTEMPTY = 39;

  /** The JDK has no class for these, and ends its message with the C library's. */
  private static final Map<String, Integer> BY_TEXT =
      Map.of(
          "Operation not permitted", 1,
          "Invalid cross-device link", 18,
          "Not a directory", ENOTDIR,
          "Is a directory", 21,
          "Too many open files", 24,
          "No space left on device", 28,
          "Read-only file system", 30,
          "File name too long", 36,
          "Directory not empty", ENOTEMPTY,
          "Disk quota exceeded", 122);

  private final int number;

  Errno(int number) {
    this.number = number;
  }

  static int of(IOException e) {
    if (e instanceof Errno known) {
      return known.number;
    } else if (e instanceof NoSuchFileException) {
      return ENOENT;
    } else if (e instanceof AccessDeniedException) {
      return EACCES;
    } else if (e instanceof FileAlreadyExistsException) {
      return EEXIST;
    } else if (e instanceof NotDirectoryException) {
      return ENOTDIR;
    } else if (e instanceof DirectoryNotEmptyException) {
      return ENOTEMPTY;
    }
    return BY_TEXT.entrySet().stream()
        .filter(text -> String.valueOf(e.getMessage()).endsWith(text.getKey()))
        .mapToInt(Map.Entry::getValue)
        .findFirst()
        .orElse(EIO);
  }
}
