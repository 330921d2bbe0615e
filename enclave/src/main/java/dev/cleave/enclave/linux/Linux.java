package dev.cleave.enclave.linux;

import dev.cleave.boundary.codec.Members;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * System calls, all through libc's {@code syscall}, because each further signature slows the start.
 */
public final class Linux {
  static final int EPERM = 1;
  static final int EINTR = 4;
  static final int EINVAL = 22;
  static final int ENOSYS = 38;
  static final int EOPNOTSUPP = 95;
  static final Architecture ARCHITECTURE = Architecture.current();

  private static final int AT_FDCWD = -100;
  private static final int O_CLOEXEC = 0x80000;
  private static final MemorySegment SYSCALL = find("syscall");
  private static final StructLayout STATE = Linker.Option.captureStateLayout();
  private static final long ERRNO =
      STATE.byteOffset(MemoryLayout.PathElement.groupElement("errno"));

  private static final MemorySegment SHARED_STATE = Arena.global().allocate(STATE);
  private static final long SCRATCH = Arena.global().allocate(1).address();

  /** Both architectures pass integers to a variadic function as to any other. */
  private static final MethodHandle FUNCTION = link();

  private Linux() {}

  private static MethodHandle link() {
    MemoryLayout[] arguments = new MemoryLayout[7];
    Arrays.fill(arguments, ValueLayout.JAVA_LONG);
    return Linker.nativeLinker()
        .downcallHandle(
            FunctionDescriptor.of(ValueLayout.JAVA_LONG, arguments),
            Linker.Option.captureCallState("errno"));
  }

  private static MemorySegment find(String name) {
    return Linker.nativeLinker().defaultLookup().findOrThrow(name);
  }

  /** Returns the result, or the error number negated. Missing arguments are zero. */
  public static long call(Syscall call, long... arguments) {
    long result;
    do {
      result = invoke(SYSCALL, call.number(ARCHITECTURE), Arrays.copyOf(arguments, 6));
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
                FUNCTION.invokeExact(
                    SYSCALL, SHARED_STATE, number, descriptor, SCRATCH, 1L, 0L, 0L, 0L);
      } while (result == -1 && SHARED_STATE.get(ValueLayout.JAVA_INT, ERRNO) == EINTR);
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
    return invoke(find(name), first, Arrays.copyOf(rest, 6));
  }

  private static long invoke(MemorySegment function, long first, long[] a) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment state = arena.allocate(STATE);
      long result =
          (long) FUNCTION.invokeExact(function, state, first, a[0], a[1], a[2], a[3], a[4], a[5]);
      return result == -1 ? -state.get(ValueLayout.JAVA_INT, ERRNO) : result;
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
    try (Arena arena = Arena.ofConfined()) {
      return call(Syscall.OPENAT, AT_FDCWD, arena.allocateFrom(path).address(), flags | O_CLOEXEC);
    }
  }
}
