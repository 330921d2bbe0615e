package dev.cleave.enclave.tpm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Memory;
import dev.cleave.enclave.linux.Streams;
import dev.cleave.enclave.linux.Syscall;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Carries commands to a TPM's device file, or to the Unix socket of an emulator. */
final class Device implements AutoCloseable {
  static final int HEADER_BYTES = 10;
  static final int MOST_BYTES = 4096;

  private static final int O_RDWR = 2;
  private static final int ENXIO = 6;
  private static final short AF_UNIX = 1;
  private static final int SOCK_STREAM = 1;
  private static final int ADDRESS_BYTES = 110;

  private final int descriptor;

  Device(String path) throws IOException {
    long opened = Linux.open(path, O_RDWR);
    descriptor = (int) (opened == -ENXIO ? connect(path) : opened);
    if (descriptor < 0) {
      throw new IOException(
          "The TPM "
              + path
              + " cannot be opened (errno "
              + -descriptor
              + "). Give this user access to it, as through the group tss, or name another with"
              + " CLEAVE_TPM or cleave serve --tpm.");
    }
  }

  private static long connect(String path) throws IOException {
    byte[] name = path.getBytes(UTF_8);
    ByteBuffer address = ByteBuffer.allocate(Math.max(ADDRESS_BYTES, name.length + 2));
    address.order(ByteOrder.nativeOrder()).putShort(AF_UNIX).put(name);
    long socket = Linux.require(Syscall.SOCKET, AF_UNIX, SOCK_STREAM);
    try (Memory memory = new Memory()) {
      long error =
          Linux.call(Syscall.CONNECT, socket, memory.bytes(address.array()), address.capacity());
      if (error < 0) {
        Linux.call(Syscall.CLOSE, socket);
      }
      return error < 0 ? error : socket;
    }
  }

  /** Returns the whole response. */
  ByteBuffer exchange(byte[] command) throws IOException {
    Streams.writing(descriptor).write(command);
    ByteBuffer response = ByteBuffer.allocate(MOST_BYTES);
    int length = 0;
    while (length < HEADER_BYTES || length < response.getInt(2)) {
      int count = Streams.reading(descriptor).read(response.array(), length, MOST_BYTES - length);
      if (count <= 0) {
        throw new IOException("The TPM's response is cut short. Check that it is a TPM 2.0.");
      }
      length += count;
    }
    return response.limit(length);
  }

  @Override
  public void close() {
    Linux.call(Syscall.CLOSE, descriptor);
  }
}
