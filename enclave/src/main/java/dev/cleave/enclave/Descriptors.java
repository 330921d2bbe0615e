package dev.cleave.enclave;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.channel.Channel;
import dev.cleave.boundary.channel.Layout;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Memory;
import dev.cleave.enclave.linux.Syscall;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * The file descriptors that join the enclave to its host. The doorbell arrives as standard input
 * and output, and is moved away so that nothing else in the JVM reads or writes it.
 */
final class Descriptors {
  // Far above any that the launcher's JVM has open.
  private static final int DOORBELL_IN = 100;
  private static final int DOORBELL_OUT = 101;
  private static final int REGION = 102;

  private static final int O_RDONLY = 0;
  private static final int O_RDWR = 2;
  private static final int F_SETFD = 2;
  private static final int FD_CLOEXEC = 1;
  private static final int PROT_READ_WRITE = 3;
  private static final int MAP_SHARED = 1;

  private Descriptors() {}

  /** What the launcher's JVM opened must not outlive it: an open file escapes Landlock. */
  static void closeOnExecution() {
    for (String open : requireNonNull(new File("/proc/self/fd").list())) {
      int descriptor = Integer.parseInt(open);
      if (descriptor > 2) {
        Linux.call(Syscall.FCNTL, descriptor, F_SETFD, FD_CLOEXEC);
      }
    }
  }

  /** In the launcher. */
  static void arrange(String regionPath) throws IOException {
    copy(0, DOORBELL_IN);
    copy(1, DOORBELL_OUT);
    copy(Linux.check("open /dev/null", Linux.open("/dev/null", O_RDONLY)), 0);
    copy(2, 1);
    copy(Linux.check("open " + regionPath, Linux.open(regionPath, O_RDWR)), REGION);
    if (!new File(regionPath).delete()) {
      throw new IOException(
          "the enclave could not be set up: " + regionPath + " cannot be deleted");
    }
  }

  private static void copy(long from, int to) throws IOException {
    Linux.require(Syscall.DUP3, from, to, 0);
  }

  /** In the enclave. */
  @SuppressWarnings("InputStreamSlowMultibyteRead") // A doorbell is read a byte at a time.
  static Transport transport() throws IOException {
    long address =
        Linux.require(Syscall.MMAP, 0, Layout.REGION_BYTES, PROT_READ_WRITE, MAP_SHARED, REGION, 0);
    Linux.require(Syscall.CLOSE, REGION);
    ByteBuffer region = Memory.view(address, Layout.REGION_BYTES);

    InputStream in =
        new InputStream() {
          @Override
          public int read() {
            return Linux.transferByte(Syscall.READ, DOORBELL_IN) ? 0 : -1;
          }
        };
    OutputStream out =
        new OutputStream() {
          @Override
          public void write(int ignored) throws IOException {
            if (!Linux.transferByte(Syscall.WRITE, DOORBELL_OUT)) {
              throw new EOFException(Channel.PEER_CLOSED);
            }
          }
        };
    return new Transport(region, in, out);
  }
}
