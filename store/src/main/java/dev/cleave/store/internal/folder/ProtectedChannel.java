package dev.cleave.store.internal.folder;

import dev.cleave.store.Blob;
import dev.cleave.store.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An open file. Each write is atomic and durable, so forcing has nothing left to do. */
final class ProtectedChannel extends FileChannel {
  private static final int MOST_AT_ONCE = 1 << 20;

  final long number;
  private final Volume volume;
  private final Blob contents;
  private final boolean reads;
  private final boolean writes;
  private final boolean appends;

  /** Guarded by the volume, as the position is. */
  private final List<FileLock> locks = new ArrayList<>();

  private long position;

  ProtectedChannel(Volume volume, long number, boolean reads, boolean writes, boolean appends) {
    this.volume = volume;
    this.number = number;
    this.reads = reads;
    this.writes = writes;
    this.appends = appends;
    contents = volume.contents(number);
  }

  private <T extends @Nullable Object> T run(Store.Work<T, IOException> work) throws IOException {
    synchronized (volume) {
      if (!isOpen()) {
        throw new ClosedChannelException();
      }
      return volume.run(work);
    }
  }

  private void requireAccess(boolean writing, long at) {
    if (at < 0) {
      throw new IllegalArgumentException("Negative position or size");
    }
    if (writing ? !writes : !reads) {
      throw writing ? new NonWritableChannelException() : new NonReadableChannelException();
    }
  }

  @Override
  public int read(ByteBuffer into, long at) throws IOException {
    requireAccess(false, at);
    if (Inode.isFolder(number)) {
      throw new IOException("Is a directory");
    }
    byte[] piece = new byte[Math.min(into.remaining(), MOST_AT_ONCE)];
    return run(
        () -> {
          int done = 0;
          for (int count; into.hasRemaining(); done += count) {
            count = contents.read(at + done, piece, 0, Math.min(piece.length, into.remaining()));
            if (count < 0) {
              return done > 0 ? done : -1;
            }
            into.put(piece, 0, count);
          }
          return done;
        });
  }

  @Override
  public int write(ByteBuffer from, long at) throws IOException {
    requireAccess(true, at);
    int count = from.remaining();
    byte[] piece = new byte[Math.min(count, MOST_AT_ONCE)];
    run(
        () -> {
          long start = appends ? contents.size() : at;
          for (int done = 0, part; done < count; done += part) {
            part = Math.min(piece.length, count - done);
            from.get(from.position() + done, piece, 0, part);
            contents.write(start + done, piece, 0, part);
          }
          return touch();
        });
    from.position(from.position() + count);
    return count;
  }

  private boolean touch() {
    volume.touch(number, System.currentTimeMillis());
    return true;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    synchronized (volume) {
      int count = read(into, position);
      position += Math.max(count, 0);
      return count;
    }
  }

  @Override
  public int write(ByteBuffer from) throws IOException {
    synchronized (volume) {
      int count = write(from, position);
      position += count;
      return count;
    }
  }

  @Override
  public long read(ByteBuffer[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    synchronized (volume) {
      long done = 0;
      for (int i = offset; i < offset + length; i++) {
        int count = read(into[i]);
        if (count < 0) {
          return done > 0 ? done : -1;
        }
        done += count;
      }
      return done;
    }
  }

  @Override
  public long write(ByteBuffer[] from, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, from.length);
    synchronized (volume) {
      long done = 0;
      for (int i = offset; i < offset + length; i++) {
        done += write(from[i]);
      }
      return done;
    }
  }

  @Override
  public long position() throws IOException {
    return run(() -> appends ? contents.size() : position);
  }

  @Override
  public FileChannel position(long next) throws IOException {
    requireAccess(writes, next);
    run(() -> position = next);
    return this;
  }

  @Override
  public long size() throws IOException {
    return run(contents::size);
  }

  @Override
  public FileChannel truncate(long size) throws IOException {
    requireAccess(true, size);
    synchronized (volume) {
      if (size < size()) {
        run(
            () -> {
              contents.truncate(size);
              return touch();
            });
      }
      position = Math.min(position, size);
    }
    return this;
  }

  @Override
  public void force(boolean metadata) throws IOException {
    size();
  }

  @Override
  public long transferTo(long at, long count, WritableByteChannel target) throws IOException {
    requireAccess(false, Math.min(at, count));
    ByteBuffer piece = ByteBuffer.allocate((int) Math.min(count, MOST_AT_ONCE));
    long done = 0;
    while (done < count && !(done > 0 && piece.hasRemaining())) {
      if (read(piece.clear().limit((int) Math.min(piece.capacity(), count - done)), at + done)
          < 0) {
        break;
      }
      int written = target.write(piece.flip());
      if (written == 0) {
        break;
      }
      done += written;
    }
    return done;
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long at, long count) throws IOException {
    requireAccess(true, Math.min(at, count));
    ByteBuffer piece = ByteBuffer.allocate((int) Math.min(count, MOST_AT_ONCE));
    long done = 0;
    while (done < count
        && source.read(piece.clear().limit((int) Math.min(piece.capacity(), count - done))) > 0) {
      done += write(piece.flip(), at + done);
    }
    return done;
  }

  /** A copy, which does not follow later writes. */
  @Override
  public MappedByteBuffer map(MapMode mode, long at, long size) throws IOException {
    requireAccess(false, Math.min(at, size));
    boolean readOnly = mode.equals(MapMode.READ_ONLY);
    if ((!readOnly && !mode.equals(MapMode.PRIVATE)) || size > size() - at) {
      throw new IOException("A file in a protected folder can be mapped only to read what it has.");
    }
    ByteBuffer copy = ByteBuffer.allocateDirect(Math.toIntExact(size));
    read(copy, at);
    return (MappedByteBuffer) (readOnly ? copy.clear().asReadOnlyBuffer() : copy.clear());
  }

  /** No other process has the folder, so only a lock of this one can be in the way. */
  @Override
  public FileLock tryLock(long at, long size, boolean shared) throws IOException {
    requireAccess(!shared, at);
    FileLock lock = new Held(at, size == 0 ? Long.MAX_VALUE - at : size, shared);
    return run(
        () -> {
          for (ProtectedChannel channel : volume.channels) {
            for (FileLock other : channel.locks) {
              if (channel.number == number && other.overlaps(at, lock.size())) {
                throw new OverlappingFileLockException();
              }
            }
          }
          locks.add(lock);
          return lock;
        });
  }

  @Override
  public FileLock lock(long at, long size, boolean shared) throws IOException {
    return tryLock(at, size, shared);
  }

  @Override
  protected void implCloseChannel() throws IOException {
    volume.run(
        () -> {
          locks.clear();
          volume.channels.remove(this);
          volume.discardIfUnused(number);
          return true;
        });
  }

  private final class Held extends FileLock {
    Held(long at, long size, boolean shared) {
      super(ProtectedChannel.this, at, size, shared);
    }

    @Override
    public boolean isValid() {
      synchronized (volume) {
        return locks.contains(this);
      }
    }

    @Override
    public void release() throws IOException {
      run(() -> locks.remove(this));
    }
  }
}
