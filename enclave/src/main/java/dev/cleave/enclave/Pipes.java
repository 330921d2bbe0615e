package dev.cleave.enclave;

import dev.cleave.boundary.channel.Channel;
import dev.cleave.boundary.channel.Layout;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Memory;
import dev.cleave.enclave.linux.Syscall;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;

/**
 * A transport whose doorbell is two pipes. For as long as any part of it can be used, its {@link
 * #region} is reachable.
 */
final class Pipes {
  final ByteBuffer region;
  private final int in;
  private final int out;
  private final boolean isPort = Descriptors.inGuest();
  volatile boolean closed;

  Pipes(long address, int in, int out) {
    region = Memory.view(address, Layout.REGION_BYTES);
    this.in = in;
    this.out = out;
  }

  private boolean transfer(Syscall call, int descriptor) {
    try {
      return Linux.transferByte(call, descriptor) && !closed;
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @SuppressWarnings("InputStreamSlowMultibyteRead") // A doorbell is read a byte at a time.
  Transport transport() {
    return new Transport(
        region,
        new InputStream() {
          @Override
          public int read() {
            if (!isPort) {
              return transfer(Syscall.READ, in) ? 0 : -1;
            }
            // The driver of a virtio port does not expect two readers at once.
            synchronized (this) {
              return transfer(Syscall.READ, in) ? 0 : -1;
            }
          }
        },
        new OutputStream() {
          @Override
          public void write(int ignored) throws IOException {
            if (!transfer(Syscall.WRITE, out)) {
              throw new EOFException(Channel.PEER_CLOSED);
            }
          }
        });
  }
}
