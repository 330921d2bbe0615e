package dev.cleave.enclave.vm;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.vm.Share;
import dev.cleave.boundary.vm.Wiring;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Streams;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Mounts the shares, and passes messages between the kernel and the host. The kernel's FUSE is made
 * for servers that it does not trust, so nothing here looks into one.
 */
final class Mounts {
  private static final long NO_SETUID_DEVICES_OR_EXECUTION = 2 | 4 | 8;
  private static final int INDEX_BYTES = Integer.BYTES;

  private final int port = Machine.port(Wiring.FILES);
  private final OutputStream toHost = Streams.writing(port);
  private final Map<Integer, OutputStream> toKernel = new ConcurrentHashMap<>();

  Mounts() throws IOException {
    Steward.run(this::passReplies);
  }

  void add(int index, Share share, boolean folder) throws IOException {
    File place = share.path().toFile();
    (folder ? place : requireNonNull(place.getParentFile())).mkdirs();
    if (!folder) {
      place.createNewFile();
    }
    int kernel = (int) Linux.requireOpen("/dev/fuse", Machine.O_RDWR);
    Machine.mount(
        "fuse",
        place.getPath(),
        NO_SETUID_DEVICES_OR_EXECUTION,
        "allow_other,user_id=0,group_id=0,fd="
            + kernel
            + ",max_read="
            + Share.MOST_DATA_BYTES
            + (folder ? ",rootmode=40000" : ",rootmode=100000"));
    toKernel.put(index, Streams.writing(kernel));
    Steward.run(() -> passRequests(index, Streams.reading(kernel)));
  }

  private static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private void passRequests(int index, InputStream kernel) throws IOException {
    byte[] bytes = new byte[INDEX_BYTES + Share.MOST_MESSAGE_BYTES];
    view(bytes).putInt(index);
    while (true) {
      int count = kernel.read(bytes, INDEX_BYTES, Share.MOST_MESSAGE_BYTES);
      synchronized (this) {
        toHost.write(bytes, 0, INDEX_BYTES + count);
      }
    }
  }

  private void passReplies() throws IOException {
    DataInputStream host = new DataInputStream(Streams.reading(port));
    byte[] bytes = new byte[INDEX_BYTES + Share.MOST_MESSAGE_BYTES];
    ByteBuffer buffer = view(bytes);
    int known = INDEX_BYTES + Integer.BYTES;
    while (true) {
      host.readFully(bytes, 0, known);
      OutputStream kernel = toKernel.get(buffer.getInt(0));
      int length = buffer.getInt(INDEX_BYTES);
      if (kernel == null || length < Integer.BYTES || length > Share.MOST_MESSAGE_BYTES) {
        throw new IOException("the host sent an impossible message about a granted file");
      }
      host.readFully(bytes, known, length - Integer.BYTES);
      try {
        kernel.write(bytes, INDEX_BYTES, length);
      } catch (IOException unwanted) {
        // The call was cut off, or the reply is wrong and has failed it.
      }
    }
  }
}
