package dev.cleave.e2e;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;

/**
 * Runs a command as if the kernel lacked one system call: a seccomp filter makes it give ENOSYS.
 */
public final class KernelWithout {
  private KernelWithout() {}

  static Object[] launcher(int call) {
    Path classes = Command.ROOT.resolve("tests/e2e/target/test-classes");
    return new Object[] {
      Command.JDK_25.resolve("bin/java"),
      "--enable-native-access=ALL-UNNAMED",
      "-cp",
      classes,
      KernelWithout.class.getName(),
      call
    };
  }

  public static void main(String[] args) throws Throwable {
    Arena arena = Arena.global();
    long loadNumber = 0x20;
    long skipUnlessEqual = 0x15 | 1L << 24 | Long.parseLong(args[0]) << 32;
    long returnEnosys = 0x06 | 0x50026L << 32;
    long returnAllow = 0x06 | 0x7fff0000L << 32;
    long filter =
        arena
            .allocateFrom(
                ValueLayout.JAVA_LONG, loadNumber, skipUnlessEqual, returnEnosys, returnAllow)
            .address();
    int setNoNewPrivileges = 38;
    int setSeccomp = 22;
    call("prctl", setNoNewPrivileges, 1, 0);
    call("prctl", setSeccomp, 2, arena.allocateFrom(ValueLayout.JAVA_LONG, 4, filter).address());
    long[] command = new long[args.length];
    for (int i = 1; i < args.length; i++) {
      command[i - 1] = arena.allocateFrom(args[i]).address();
    }
    call("execv", command[0], arena.allocateFrom(ValueLayout.JAVA_LONG, command).address(), 0);
  }

  private static void call(String function, long first, long second, long third) throws Throwable {
    Linker linker = Linker.nativeLinker();
    ValueLayout word = ValueLayout.JAVA_LONG;
    MethodHandle handle =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow(function),
            FunctionDescriptor.of(ValueLayout.JAVA_INT, word, word, word, word, word));
    if ((int) handle.invokeExact(first, second, third, 0L, 0L) != 0) {
      throw new IOException(function + " failed");
    }
  }
}
