package dev.cleave.enclave.linux;

import dev.cleave.boundary.codec.Members;
import java.io.IOException;
import java.util.Arrays;

/** System calls, all through libc's {@code syscall}. */
public final class Linux {
  static final int EPERM = 1;
  static final int EINTR = 4;
  static final int EINVAL = 22;
  static final int ENOSYS = 38;
  static final int EOPNOTSUPP = 95;
  static final Architecture ARCHITECTURE = Architecture.current();

  private static final int AT_FDCWD = -100;
  private static final int O_CLOEXEC = 0x80000;
  private static final long SYSCALL = Downcall.find("syscall");

  /** An {@code errno} and then a byte, which all threads share and which are never freed. */
  private static final long SHARED = new Memory().zeros(Integer.BYTES + 1);

  private Linux() {}

  /** Returns the result, or the error number negated. Missing arguments are zero. */
  public static long call(Syscall call, long... arguments) {
    long result;
    do {
      result = invoke(SYSCALL, call.number(ARCHITECTURE), arguments);
    } while (result == -EINTR);
    return result;
  }

  /**
   * Reads or writes one byte, and returns whether it did. It allocates nothing, so that the channel
   * outlives a call that fills the heap. The byte's value means nothing, so all threads share it.
   */
  public static boolean transferByte(Syscall call, long descriptor) {
    try {
      long number = call.number(ARCHITECTURE);
      long result;
      do {
        result =
            (long)
                Downcall.HANDLE.invokeExact(
                    SYSCALL, SHARED, number, descriptor, SHARED + Integer.BYTES, 1L, 0L, 0L, 0L);
      } while (result == -1 && Memory.intAt(SHARED) == EINTR);
      return result == 1;
    } catch (Throwable e) {
      throw Members.unchecked(e);
    }
  }

  /**
   * Ends the process. Unlike {@code Runtime.halt} it needs no class to be loaded, and no memory.
   */
  public static void exit(long status) {
    transferByte(Syscall.EXIT_GROUP, status);
  }

  /** Calls a libc function that takes integers and pointers. */
  static long callFunction(String name, long first, long... rest) {
    return invoke(Downcall.find(name), first, rest);
  }

  private static long invoke(long function, long first, long[] rest) {
    long[] a = Arrays.copyOf(rest, Downcall.ARGUMENTS - 1);
    try (Memory memory = new Memory()) {
      long errno = memory.zeros(Integer.BYTES);
      long result =
          (long)
              Downcall.HANDLE.invokeExact(
                  function, errno, first, a[0], a[1], a[2], a[3], a[4], a[5]);
      return result == -1 ? -Memory.intAt(errno) : result;
    } catch (Throwable e) {
      throw Members.unchecked(e);
    }
  }

  public static long require(Syscall call, long... arguments) throws IOException {
    return check(call.name(), call(call, arguments));
  }

  public static long check(String action, long result) throws IOException {
    if (result < 0) {
      throw new IOException(
          "the enclave could not be set up: " + action + " gave errno " + -result);
    }
    return result;
  }

  /** Opens a file that an executed program does not inherit. */
  public static long open(String path, int flags) {
    return openIn(AT_FDCWD, path, flags);
  }

  public static long requireOpen(String path, int flags) throws IOException {
    return check("open " + path, open(path, flags));
  }

  public static long openIn(int folder, String path, int flags) {
    try (Memory memory = new Memory()) {
      return call(Syscall.OPENAT, folder, memory.text(path), flags | O_CLOEXEC);
    }
  }
}
