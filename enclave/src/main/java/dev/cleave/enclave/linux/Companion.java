package dev.cleave.enclave.linux;

import dev.cleave.enclave.Launcher;
import java.io.IOException;
import java.util.List;

/**
 * A JVM from the image that runs unconfined beside the enclave, and ends when the socket between
 * them closes. Each end of that socket has the same descriptor.
 */
public final class Companion {
  public static final int BROKER = 103;
  public static final int PLATFORM = 104;

  public static final int STREAM = 1;
  public static final int PACKETS = 5;

  private static final int AF_UNIX = 1;
  private static final int SOCK_CLOEXEC = 0x80000;

  private Companion() {}

  /** In the launcher, before it is confined. */
  public static void spawn(int descriptor, int kind, List<String> command) throws IOException {
    int other = pair(descriptor, kind);
    ThisProcess.spawn(command, List.of(Launcher.UTF_8_LOCALE));
    Linux.require(Syscall.DUP3, other, descriptor, 0);
  }

  /** Puts one end of a new socket where the next process will inherit it, and returns the other. */
  public static int pair(int descriptor, int kind) throws IOException {
    try (Memory memory = new Memory()) {
      long pair = memory.zeros(2 * Integer.BYTES);
      Linux.require(Syscall.SOCKETPAIR, AF_UNIX, kind | SOCK_CLOEXEC, 0, pair);
      Linux.require(Syscall.DUP3, Memory.intAt(pair), descriptor, 0);
      Linux.require(Syscall.CLOSE, Memory.intAt(pair));
      return Memory.intAt(pair + Integer.BYTES);
    }
  }

  /** In the companion: drops what is the enclave's, or its peers would not see it die. */
  public static void begin(int own) {
    Linux.call(Syscall.DUP3, 2, 0, 0);
    Linux.call(Syscall.DUP3, 2, 1, 0);
    Linux.call(Syscall.CLOSE, own == BROKER ? PLATFORM : BROKER);
  }
}
