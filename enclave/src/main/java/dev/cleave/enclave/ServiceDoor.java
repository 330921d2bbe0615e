package dev.cleave.enclave;

import dev.cleave.boundary.channel.Channel;
import dev.cleave.boundary.channel.Layout;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.boundary.inside.Door;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Syscall;
import dev.cleave.enclave.linux.Truncation;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Opens the region and the pipes that {@code cleave serve} has made for a host.
 *
 * <p>A call may outlive its host and then write a reply. So a host's addresses and descriptors go
 * to no other until the collector shows that nothing can use them.
 */
final class ServiceDoor implements Door {
  private static final int SLOTS = 4096;
  private static final int SLOT_BYTES = 2 * Integer.highestOneBit(Layout.REGION_BYTES);

  private static final int O_RDONLY = 0;
  private static final int O_WRONLY = 1;
  private static final int O_RDWR = 2;
  private static final int O_NONBLOCK = 0x800;
  private static final int F_SETFL = 4;
  private static final int PROT_READ_WRITE = 3;
  private static final int MAP_SHARED_FIXED = 0x11;
  private static final int MAP_PRIVATE_FIXED_ANONYMOUS = 0x32;

  /** Standard input is {@code /dev/null}, open for reading: it has nothing, and takes nothing. */
  private static final int NOWHERE = 0;

  private static final class Slot extends WeakReference<ByteBuffer> {
    final int in;
    final int out;

    Slot(ByteBuffer region, int in, int out) {
      super(region);
      this.in = in;
      this.out = out;
    }
  }

  private final int folder;
  private final PrintStream log;
  private final long arena;
  private final @Nullable Slot[] slots = new Slot[SLOTS];

  ServiceDoor(int folder, PrintStream log) throws IOException {
    this.folder = folder;
    this.log = log;
    arena = Truncation.guardedArena(SLOTS, SLOT_BYTES);
  }

  @Override
  public synchronized Way open(String name) throws IOException {
    int index = freeSlot();
    if (index < 0) {
      System.gc();
      index = freeSlot();
    }
    if (index < 0) {
      throw new IOException(
          SLOTS + " hosts are attached, or trusted code still holds their objects");
    }
    long address = arena + (long) index * SLOT_BYTES;
    // The host has the other ends open, unless it has died since.
    int region = (int) Linux.openIn(folder, name + Door.REGION, O_RDWR);
    int in = (int) Linux.openIn(folder, name + Door.TO_ENCLAVE, O_RDONLY | O_NONBLOCK);
    int out = (int) Linux.openIn(folder, name + Door.TO_HOST, O_WRONLY | O_NONBLOCK);
    try {
      Linux.check("opening a host's files", Math.min(region, Math.min(in, out)));
      Linux.require(Syscall.FCNTL, in, F_SETFL, 0);
      Linux.require(Syscall.FCNTL, out, F_SETFL, 0);
      Linux.require(
          Syscall.MMAP, address, Layout.REGION_BYTES, PROT_READ_WRITE, MAP_SHARED_FIXED, region);
    } catch (IOException e) {
      Linux.call(Syscall.CLOSE, in);
      Linux.call(Syscall.CLOSE, out);
      throw e;
    } finally {
      Linux.call(Syscall.CLOSE, region);
    }
    Pipes pipes = new Pipes(address, in, out);
    slots[index] = new Slot(pipes.region, in, out);
    return new Way() {
      @Override
      public Transport transport() {
        return pipes.transport();
      }

      @Override
      public void close(String why) {
        pipes.closed = true;
        Linux.call(Syscall.DUP3, NOWHERE, in, 0);
        Linux.call(Syscall.DUP3, NOWHERE, out, 0);
        Linux.call(
            Syscall.MMAP, address, SLOT_BYTES, PROT_READ_WRITE, MAP_PRIVATE_FIXED_ANONYMOUS, -1);
        if (!why.equals(Channel.PEER_CLOSED)) {
          log.println("cleave: a host was dropped: " + why);
        }
      }
    };
  }

  @Override
  public void log(String text) {
    log.println("cleave: " + text);
  }

  /** Frees all that can be, and returns the first, or -1. */
  private int freeSlot() {
    int free = -1;
    for (int i = SLOTS - 1; i >= 0; i--) {
      Slot slot = slots[i];
      if (slot != null && slot.refersTo(null)) {
        Linux.call(Syscall.CLOSE, slot.in);
        Linux.call(Syscall.CLOSE, slot.out);
        slots[i] = null;
      }
      free = slots[i] == null ? i : free;
    }
    return free;
  }
}
