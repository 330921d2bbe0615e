package dev.cleave.host.vm.files;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.vm.Share;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** What {@code struct fuse_attr} says of a file. */
record Attributes(long inode, long size, Instant changed, int mode, int links) {
  static final int BLOCK_BYTES = 4096;

  private static final int SECTOR_BYTES = 512;
  private static final int PRIVATE_FILE = 0100600;

  static Attributes of(Path path) throws IOException {
    Map<String, Object> read =
        Files.readAttributes(
            path, "unix:ino,size,lastModifiedTime,mode,nlink", LinkOption.NOFOLLOW_LINKS);
    return new Attributes(
        (Long) requireNonNull(read.get("ino")),
        (Long) requireNonNull(read.get("size")),
        ((FileTime) requireNonNull(read.get("lastModifiedTime"))).toInstant(),
        (Integer) requireNonNull(read.get("mode")),
        (Integer) requireNonNull(read.get("nlink")));
  }

  /** Of a file that is open and has no name left. */
  static Attributes of(OpenFile file) throws IOException {
    return new Attributes(file.node, file.channel.size(), Instant.EPOCH, PRIVATE_FILE, 0);
  }

  static FileAttribute<?> permissions(int mode) {
    Set<PosixFilePermission> set = EnumSet.noneOf(PosixFilePermission.class);
    int bit = 0400;
    for (PosixFilePermission permission : PosixFilePermission.values()) {
      if ((mode & bit) != 0) {
        set.add(permission);
      }
      bit >>= 1;
    }
    return PosixFilePermissions.asFileAttribute(set);
  }

  void writeTo(ByteBuffer out) {
    out.putLong(inode).putLong(size).putLong((size + SECTOR_BYTES - 1) / SECTOR_BYTES);
    // The times of access, modification and change.
    long seconds = changed.getEpochSecond();
    int nanos = changed.getNano();
    out.putLong(seconds)
        .putLong(seconds)
        .putLong(seconds)
        .putInt(nanos)
        .putInt(nanos)
        .putInt(nanos);
    out.putInt(mode).putInt(links).putInt(Share.USER).putInt(Share.USER);
    out.putInt(0).putInt(BLOCK_BYTES).putInt(0);
  }
}
