package dev.cleave.enclave.net;

import dev.cleave.enclave.linux.Companion;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Memory;
import dev.cleave.enclave.linux.Syscall;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;

/**
 * The socket between an enclave and its broker. A request is a packet that may carry a descriptor,
 * and each has one reply.
 *
 * <pre>
 * 'L' host name            ->  addresses, 16 bytes each
 * 'C' ipv6 port address    ->  an error number, or 0
 * </pre>
 */
final class Wire {
  static final byte LOOK_UP = 'L';
  static final byte CONNECT = 'C';
  static final int ADDRESS_BYTES = 16;
  static final int MOST_BYTES = 1024;

  // struct msghdr and struct cmsghdr, on both architectures.
  private static final int CONTROL_BYTES = 24;
  private static final int CONTROL_USED = 20;
  private static final long RIGHTS_ON_SOCKET = 1L << 32 | 1;
  private static final int MSG_NOSIGNAL = 0x4000;

  /** {@code descriptor} is -1 if none came. */
  record Packet(ByteBuffer bytes, int descriptor) {}

  private Wire() {}

  static void send(byte[] bytes, int descriptor) throws IOException {
    try (Memory memory = new Memory()) {
      long control = memory.words(CONTROL_USED, RIGHTS_ON_SOCKET, descriptor);
      long header =
          header(
              memory,
              memory.bytes(bytes),
              bytes.length,
              control,
              descriptor < 0 ? 0 : CONTROL_BYTES);
      Linux.require(Syscall.SENDMSG, Companion.BROKER, header, MSG_NOSIGNAL);
    }
  }

  static Packet receive() throws IOException {
    try (Memory memory = new Memory()) {
      long data = memory.zeros(MOST_BYTES);
      long control = memory.words(0, 0, -1);
      long count =
          Linux.require(
              Syscall.RECVMSG,
              Companion.BROKER,
              header(memory, data, MOST_BYTES, control, CONTROL_BYTES),
              0);
      if (count == 0) {
        throw new EOFException("the broker's socket is closed");
      }
      byte[] bytes = new byte[(int) count];
      Memory.view(data, MOST_BYTES).get(bytes);
      return new Packet(ByteBuffer.wrap(bytes), Memory.intAt(control + 2 * Long.BYTES));
    }
  }

  private static long header(
      Memory memory, long data, int dataBytes, long control, int controlBytes) {
    return memory.words(0, 0, memory.words(data, dataBytes), 1, control, controlBytes, 0);
  }

  /** An IPv4 address as the IPv6 address that maps it. */
  static byte[] widen(InetAddress address) {
    byte[] bytes = address.getAddress();
    return bytes.length == ADDRESS_BYTES
        ? bytes
        : ByteBuffer.allocate(ADDRESS_BYTES).putLong(0).putInt(0xffff).put(bytes).array();
  }
}
