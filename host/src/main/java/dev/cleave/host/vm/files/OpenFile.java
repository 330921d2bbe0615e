package dev.cleave.host.vm.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.util.ArrayList;
import java.util.List;

/** A file that a guest has open. Its locks are real ones, which other processes respect. */
final class OpenFile {
  private static final int F_RDLCK = 0;
  private static final int F_UNLCK = 2;

  final long node;
  final FileChannel channel;
  private final List<FileLock> locks = new ArrayList<>();

  /** Whether the channel adds to the file's end, wherever another process has moved that. */
  final boolean appends;

  OpenFile(long node, FileChannel channel, boolean appends) {
    this.appends = appends;
    this.node = node;
    this.channel = channel;
  }

  void read(long position, ByteBuffer into) throws IOException {
    long at = position;
    for (int count; into.hasRemaining() && (count = channel.read(into, at)) >= 0; ) {
      at += count;
    }
  }

  void write(long position, ByteBuffer from) throws IOException {
    for (long at = position; from.hasRemaining(); ) {
      at += appends ? channel.write(from) : channel.write(from, at);
    }
  }

  static void resize(FileChannel channel, long size) throws IOException {
    if (size > channel.size()) {
      channel.write(ByteBuffer.allocate(1), size - 1);
    } else {
      channel.truncate(size);
    }
  }

  /** Takes or releases a range, {@code last} included. False means that another holds it. */
  synchronized boolean lock(long first, long last, int type) throws IOException {
    long size = Math.min(last, Long.MAX_VALUE - 1) - first + 1;
    if (type == F_UNLCK) {
      for (FileLock lock : List.copyOf(locks)) {
        if (lock.overlaps(first, size)) {
          lock.release();
          locks.remove(lock);
        }
      }
      return true;
    }
    try {
      FileLock lock = channel.tryLock(first, size, type == F_RDLCK);
      return lock != null && locks.add(lock);
    } catch (OverlappingFileLockException heldByTheHost) {
      return false;
    }
  }
}
