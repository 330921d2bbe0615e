package dev.cleave.store.internal.folder;

import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file or folder as it was when it was looked up. The numbers of folders are not positive. */
record Inode(long number, long size, long modified) implements BasicFileAttributes {
  static final long ROOT = 0;

  static boolean isFolder(long number) {
    return number <= ROOT;
  }

  /** The attributes in a list with commas, or all of them for a star. */
  Map<String, Object> named(String names) {
    Map<String, Object> all =
        Map.of(
            "size", size,
            "lastModifiedTime", lastModifiedTime(),
            "lastAccessTime", lastAccessTime(),
            "creationTime", creationTime(),
            "isRegularFile", isRegularFile(),
            "isDirectory", isDirectory(),
            "isSymbolicLink", false,
            "isOther", false);
    Map<String, Object> chosen = new HashMap<>();
    for (String name : names.split(",", -1)) {
      if (name.equals("*")) {
        chosen.putAll(all);
      } else if (all.containsKey(name)) {
        chosen.put(name, all.get(name));
      } else if (!name.equals("fileKey")) {
        throw new IllegalArgumentException("'" + name + "' not recognized");
      }
    }
    return chosen;
  }

  @Override
  public FileTime lastModifiedTime() {
    return FileTime.fromMillis(modified);
  }

  @Override
  public FileTime lastAccessTime() {
    return lastModifiedTime();
  }

  @Override
  public FileTime creationTime() {
    return lastModifiedTime();
  }

  @Override
  public boolean isRegularFile() {
    return !isDirectory();
  }

  @Override
  public boolean isDirectory() {
    return isFolder(number);
  }

  @Override
  public boolean isSymbolicLink() {
    return false;
  }

  @Override
  public boolean isOther() {
    return false;
  }

  @Override
  public @Nullable Object fileKey() {
    return null;
  }
}
