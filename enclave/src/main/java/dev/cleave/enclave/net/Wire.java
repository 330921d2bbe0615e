package dev.cleave.enclave.net;

import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Syscall;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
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
  static final int DESCRIPTOR = 103;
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
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment control =
          arena.allocateFrom(ValueLayout.JAVA_LONG, CONTROL_USED, RIGHTS_ON_SOCKET, descriptor);
      long header =
          header(
              arena,
              arena.allocateFrom(ValueLayout.JAVA_BYTE, bytes),
              control,
              descriptor < 0 ? 0 : CONTROL_BYTES);
      Linux.require(Syscall.SENDMSG, DESCRIPTOR, header, MSG_NOSIGNAL);
    }
  }

  static Packet receive() throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment data = arena.allocate(MOST_BYTES);
      MemorySegment control = arena.allocateFrom(ValueLayout.JAVA_LONG, 0, 0, -1);
      long count =
          Linux.require(
              Syscall.RECVMSG, DESCRIPTOR, header(arena, data, control, CONTROL_BYTES), 0);
      if (count == 0) {
        throw new EOFException("the broker's socket is closed");
      }
      return new Packet(
          ByteBuffer.wrap(data.asSlice(0, count).toArray(ValueLayout.JAVA_BYTE)),
          control.get(ValueLayout.JAVA_INT, 16));
    }
  }

  private static long header(
      Arena arena, MemorySegment data, MemorySegment control, int controlBytes) {
    long vector =
        arena.allocateFrom(ValueLayout.JAVA_LONG, data.address(), data.byteSize()).address();
    return arena
        .allocateFrom(ValueLayout.JAVA_LONG, 0, 0, vector, 1, control.address(), controlBytes, 0)
        .address();
  }

  /** An IPv4 address as the IPv6 address that maps it. */
  static byte[] widen(InetAddress address) {
    byte[] bytes = address.getAddress();
    return bytes.length == ADDRESS_BYTES
        ? bytes
        : ByteBuffer.allocate(ADDRESS_BYTES).putLong(0).putInt(0xffff).put(bytes).array();
  }
}
