package dev.cleave.enclave.linux;

import java.io.IOException;
import java.util.List;

/** Settings of the calling process. */
public final class ThisProcess {
  private static final int PR_SET_PDEATHSIG = 1;
  private static final int PR_SET_DUMPABLE = 4;
  private static final int PR_SET_NO_NEW_PRIVS = 38;
  private static final int RLIMIT_CORE = 4;
  private static final int SIGKILL = 9;
  private static final int RTLD_LAZY = 1;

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
    try (Memory memory = new Memory()) {
      Linux.require(Syscall.PRLIMIT64, 0, RLIMIT_CORE, memory.zeros(16));
    }
    Linux.require(Syscall.PRCTL, PR_SET_NO_NEW_PRIVS, 1);
  }

  /** Closes ptrace and {@code /proc/PID/mem} to this user. Executing a program undoes it. */
  public static void forbidInspection() throws IOException {
    Linux.require(Syscall.PRCTL, PR_SET_DUMPABLE, 0);
  }

  /** Must come before the first {@code System.getenv}, which takes a copy. */
  public static void unsetVariable(String name) {
    try (Memory memory = new Memory()) {
      Linux.callFunction("unsetenv", memory.text(name));
    }
  }

  /** Like {@link #unsetVariable}, it must come early. */
  public static void renameVariable(String from, String to) {
    try (Memory memory = new Memory()) {
      long value = Linux.callFunction("getenv", memory.text(from));
      if (value != 0) {
        Linux.callFunction("setenv", memory.text(to), value, 1);
      }
    }
    unsetVariable(from);
  }

  /** Loads a system library by name, if there is one. */
  public static void loadLibrary(String name) {
    try (Memory memory = new Memory()) {
      Linux.callFunction("dlopen", memory.text(name), RTLD_LAZY);
    }
  }

  /** Starts a program beside this one. A variable is {@code NAME=value}. */
  public static void spawn(List<String> command, List<String> variables) throws IOException {
    try (Memory memory = new Memory()) {
      long path = memory.text(command.getFirst());
      long error =
          Linux.callFunction(
              "posix_spawn",
              memory.zeros(8),
              path,
              0,
              0,
              vector(memory, command),
              vector(memory, variables));
      Linux.check("starting a process", -(int) error);
    }
  }

  /**
   * Replaces this process, with one variable and those of its own that are named. It returns only
   * by throwing.
   */
  public static void execute(List<String> command, String variable, List<String> inherited)
      throws IOException {
    try (Memory memory = new Memory()) {
      long[] environment = new long[inherited.size() + 2];
      int count = 0;
      environment[count++] = memory.text(variable);
      for (String name : inherited) {
        // The value lies right after NAME=, so this passes on its very bytes.
        long value = Linux.callFunction("getenv", memory.text(name));
        if (value != 0) {
          environment[count++] = value - name.length() - 1;
        }
      }
      long path = memory.text(command.getFirst());
      Linux.require(Syscall.EXECVE, path, vector(memory, command), memory.words(environment));
    }
  }

  private static long vector(Memory memory, List<String> strings) {
    long[] pointers = new long[strings.size() + 1];
    for (int i = 0; i < strings.size(); i++) {
      pointers[i] = memory.text(strings.get(i));
    }
    return memory.words(pointers);
  }
}
