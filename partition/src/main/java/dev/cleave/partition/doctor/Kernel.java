package dev.cleave.partition.doctor;

import dev.cleave.boundary.codec.Members;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;

/** Asks the kernel for the features that confine an enclave. It uses none of them. */
final class Kernel {
  private static final int LANDLOCK_CREATE_RULESET = 444;
  private static final int EPERM = 1;
  private static final int EFAULT = 14;
  private static final int EOPNOTSUPP = 95;
  private static final String PROFILE =
      "Allow it in the container's seccomp profile; Docker's default has since 2022.";

  private Kernel() {}

  static Finding landlock() {
    long abi = call(LANDLOCK_CREATE_RULESET, 0, 0, 1);
    String last = " As a last resort, build with --insecure-without landlock.";
    if (abi > 0) {
      return Finding.good("Landlock", "ABI " + abi);
    }
    if (abi == -EOPNOTSUPP) {
      return new Finding(
          "Landlock", "turned off", "Add landlock to the kernel's lsm= boot parameter." + last);
    }
    return isFiltered()
        ? new Finding(
            "Landlock",
            "refused, perhaps by this process's seccomp filter",
            PROFILE + " It also needs Linux 5.13." + last)
        : new Finding(
            "Landlock",
            "not in this kernel",
            "Use Linux 5.13 or later, built with CONFIG_SECURITY_LANDLOCK." + last);
  }

  /** A kernel that has filters gets as far as reading the filter, which is null. */
  static Finding seccomp() {
    long result = call(System.getProperty("os.arch", "").equals("aarch64") ? 277 : 317, 1, 1, 0);
    return result == -EFAULT
        ? Finding.good("seccomp", "filters on all threads")
        : new Finding(
            "seccomp",
            "not offered (errno " + -result + ")",
            (result == -EPERM || isFiltered()
                    ? PROFILE
                    : "Use a kernel built with CONFIG_SECCOMP_FILTER.")
                + " As a last resort, build with --insecure-without seccomp.");
  }

  private static boolean isFiltered() {
    try {
      return Files.readAllLines(Path.of("/proc/self/status")).contains("Seccomp:\t2");
    } catch (IOException e) {
      return false;
    }
  }

  /** Returns the result, or the error number negated. */
  private static long call(long number, long first, long second, long third) {
    Linker linker = Linker.nativeLinker();
    ValueLayout word = ValueLayout.JAVA_LONG;
    MethodHandle syscall =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("syscall"),
            FunctionDescriptor.of(word, word, word, word, word),
            Linker.Option.captureCallState("errno"));
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment errno = arena.allocate(Linker.Option.captureStateLayout());
      long result = (long) syscall.invokeExact(errno, number, first, second, third);
      return result == -1 ? -errno.get(ValueLayout.JAVA_INT, 0) : result;
    } catch (Throwable e) {
      throw Members.unchecked(e);
    }
  }
}
