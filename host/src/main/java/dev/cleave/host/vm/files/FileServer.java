package dev.cleave.host.vm.files;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.vm.Share;
import dev.cleave.host.child.Helpers;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** The host's end of the files port. It hands each request to its share's {@link Volume}. */
public final class FileServer {
  private static final int FORGET = 2;
  private static final int SETLKW = 33;
  private static final int INTERRUPT = 36;
  private static final int BATCH_FORGET = 42;

  // The share's index, and then struct fuse_in_header or fuse_out_header.
  private static final int INDEX_BYTES = 4;
  private static final int REQUEST_BYTES = INDEX_BYTES + 40;
  private static final int REPLY_BYTES = INDEX_BYTES + 16;

  private static final long LOCK_PAUSE_NANOS = 10_000_000;

  private final ByteChannel port;
  private final List<Share> shares;
  private final List<Path> writable = new ArrayList<>();
  private final Map<Integer, Volume> volumes = new HashMap<>();

  public FileServer(Grants grants, ByteChannel port) throws IOException {
    this.port = port;
    shares = Share.of(grants, Names::granted);
    for (Path path : Share.paths(grants, Grants.Kind.WRITE, Names::granted)) {
      if (Files.exists(path)) {
        writable.add(path.toRealPath());
      }
    }
  }

  /** Ends by throwing, when the guest has ended or broken the protocol. */
  public void serve() throws IOException {
    ByteBuffer request = buffer(INDEX_BYTES + Share.MOST_MESSAGE_BYTES);
    ByteBuffer reply = buffer(INDEX_BYTES + Share.MOST_MESSAGE_BYTES);
    try {
      while (true) {
        fill(request.clear().limit(REQUEST_BYTES));
        int length = request.getInt(INDEX_BYTES);
        if (length < REQUEST_BYTES - INDEX_BYTES || length > Share.MOST_MESSAGE_BYTES) {
          throw new IOException("the guest sent a message of impossible length");
        }
        fill(request.limit(INDEX_BYTES + length));
        answer(request, reply.clear().position(REPLY_BYTES));
      }
    } finally {
      for (Volume volume : volumes.values()) {
        volume.close();
      }
    }
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private void fill(ByteBuffer buffer) throws IOException {
    while (buffer.hasRemaining()) {
      if (port.read(buffer) < 0) {
        throw new EOFException();
      }
    }
  }

  private void answer(ByteBuffer request, ByteBuffer reply) throws IOException {
    int index = request.getInt(0);
    int opcode = request.getInt(8);
    long unique = request.getLong(12);
    long node = request.getLong(20);
    ByteBuffer in = request.position(REQUEST_BYTES).slice().order(request.order());
    int error = 0;
    try {
      if (takesItsTime(volume(index), opcode, node, in, index, unique)) {
        return;
      }
      volume(index).answer(opcode, node, in, reply);
    } catch (IOException e) {
      error = Errno.of(e);
    } catch (RuntimeException malformed) {
      error = Errno.EINVAL;
    }
    send(index, unique, error, reply);
  }

  /** Deals with a request that has no reply, or none yet. */
  private boolean takesItsTime(
      Volume volume, int opcode, long node, ByteBuffer in, int index, long unique)
      throws IOException {
    switch (opcode) {
      case FORGET -> volume.nodes.forget(node, in.getLong());
      case BATCH_FORGET -> {
        for (in.position(8); in.hasRemaining(); ) {
          volume.nodes.forget(in.getLong(), in.getLong());
        }
      }
      case SETLKW -> {
        OpenFile file = volume.file(in);
        ByteBuffer copy = buffer(in.remaining()).put(in);
        Helpers.start(() -> awaitLock(file, copy, index, unique));
      }
      default -> {
        return opcode == INTERRUPT;
      }
    }
    return true;
  }

  private void awaitLock(OpenFile file, ByteBuffer request, int index, long unique) {
    int error = 0;
    try {
      while (!Volume.lock(file, request)) {
        LockSupport.parkNanos(LOCK_PAUSE_NANOS);
      }
    } catch (IOException | RuntimeException closed) {
      error = Errno.EBADF;
    }
    try {
      send(index, unique, error, buffer(REPLY_BYTES).position(REPLY_BYTES));
    } catch (IOException guestHasEnded) {
      // Its files are closed, and so unlocked.
    }
  }

  private Volume volume(int index) throws IOException {
    Volume volume = volumes.get(index);
    if (volume == null) {
      volume = new Volume(shares.get(index).path().toRealPath(), writable);
      volumes.put(index, volume);
    }
    return volume;
  }

  private synchronized void send(int index, long unique, int error, ByteBuffer reply)
      throws IOException {
    reply.limit(error == 0 ? reply.position() : REPLY_BYTES).position(0);
    reply.putInt(index).putInt(reply.limit() - INDEX_BYTES).putInt(-error).putLong(unique);
    for (reply.rewind(); reply.hasRemaining(); ) {
      port.write(reply);
    }
  }
}
