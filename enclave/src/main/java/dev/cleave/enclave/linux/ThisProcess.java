package dev.cleave.enclave.linux;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.List;

/** Settings of the calling process. */
public final class ThisProcess {
  private static final int PR_SET_PDEATHSIG = 1;
  private static final int PR_SET_DUMPABLE = 4;
  private static final int PR_SET_NO_NEW_PRIVS = 38;
  private static final int RLIMIT_CORE = 4;
  private static final int SIGKILL = 9;

  private ThisProcess() {}

  /**
   * Dies with the host, even when too busy to notice that the doorbell closed. It leaves the
   * terminal's session too, so that Ctrl-C spares it until the host's shutdown hooks have run.
   */
  public static void tieToHost() throws IOException {
    Linux.require(Syscall.PRCTL, PR_SET_PDEATHSIG, SIGKILL);
    Linux.require(Syscall.SETSID);
  }

  public static void forbidCoreDumpsAndPrivileges() throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      Linux.require(Syscall.PRLIMIT64, 0, RLIMIT_CORE, arena.allocate(16, 8).address());
    }
    Linux.require(Syscall.PRCTL, PR_SET_NO_NEW_PRIVS, 1);
  }

  /** Closes ptrace and {@code /proc/PID/mem} to this user. Executing a program undoes it. */
  public static void forbidInspection() throws IOException {
    Linux.require(Syscall.PRCTL, PR_SET_DUMPABLE, 0);
  }

  /** Must come before the first {@code System.getenv}, which takes a copy. */
  public static void unsetVariable(String name) {
    Linux.callFunction("unsetenv", name);
  }

  /** Replaces this process. It returns only by throwing. */
  public static void execute(List<String> command, List<String> environment) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      long path = arena.allocateFrom(command.getFirst()).address();
      Linux.require(Syscall.EXECVE, path, vector(arena, command), vector(arena, environment));
    }
  }

  private static long vector(Arena arena, List<String> strings) {
    long[] pointers = new long[strings.size() + 1];
    for (int i = 0; i < strings.size(); i++) {
      pointers[i] = arena.allocateFrom(strings.get(i)).address();
    }
    return arena.allocateFrom(ValueLayout.JAVA_LONG, pointers).address();
  }
}
