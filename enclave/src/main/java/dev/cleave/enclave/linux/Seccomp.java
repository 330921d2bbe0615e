package dev.cleave.enclave.linux;

import dev.cleave.boundary.Grants;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Compiles the {@link SeccompPolicy} to classic BPF and installs it on every thread. */
public final class Seccomp {
  static final int LOAD = 0x20;
  static final int AND = 0x54;
  static final int JUMP_IF_EQUAL = 0x15;
  static final int RETURN = 0x06;

  static final int ALLOW = 0x7fff0000;
  static final int ERRNO = 0x00050000;
  static final int KILL_PROCESS = 0x80000000;

  // Offsets in struct seccomp_data, on a little-endian machine.
  private static final int NUMBER = 0;
  private static final int ARCHITECTURE = 4;
  private static final int ARGUMENTS = 16;

  private static final int SET_MODE_FILTER = 1;
  private static final int ALL_THREADS = 1;

  private Seccomp() {}

  /** Returns false if the kernel lacks seccomp filters. */
  public static boolean install(Grants grants, int hosts) throws IOException {
    long[] program =
        compile(Linux.ARCHITECTURE, (int) Linux.require(Syscall.GETPID), grants, hosts);
    long result = load(program);
    if (result == -Linux.ENOSYS || result == -Linux.EINVAL || result == -Linux.EPERM) {
      return false;
    }
    if (Linux.check("seccomp", result) > 0) {
      throw new IOException("the enclave could not be set up: seccomp missed thread " + result);
    }
    return true;
  }

  static long load(long[] program) {
    try (Memory memory = new Memory()) {
      long code = memory.words(program);
      long header = memory.words(program.length, code);
      return Linux.call(Syscall.SECCOMP, SET_MODE_FILTER, ALL_THREADS, header);
    }
  }

  static long[] compile(Architecture architecture, int pid, Grants grants, int hosts) {
    List<Long> code = new ArrayList<>();
    // Another calling convention numbers its calls differently. x32 numbers match no rule.
    code.add(instruction(LOAD, 0, ARCHITECTURE));
    code.add(instruction(JUMP_IF_EQUAL, 0, architecture.audit) | 1L << 16);
    code.add(instruction(RETURN, 0, KILL_PROCESS));
    for (SeccompPolicy.Rule rule : SeccompPolicy.forProcess(pid, grants, hosts)) {
      int number = rule.call().number(architecture);
      if (number == Syscall.ABSENT) {
        continue;
      }
      code.add(instruction(LOAD, 0, NUMBER));
      int rest = 3 * rule.tests().size() + 1;
      code.add(instruction(JUMP_IF_EQUAL, rest, number));
      for (SeccompPolicy.Test test : rule.tests()) {
        rest -= 3;
        code.add(instruction(LOAD, 0, ARGUMENTS + 8 * test.argument()));
        code.add(instruction(AND, 0, test.mask()));
        code.add(instruction(JUMP_IF_EQUAL, rest, test.value()));
      }
      code.add(instruction(RETURN, 0, ALLOW));
    }
    // A filter cannot see the flags of clone3. On ENOSYS, libc falls back to clone.
    code.add(instruction(LOAD, 0, NUMBER));
    code.add(instruction(JUMP_IF_EQUAL, 1, Syscall.CLONE3.number(architecture)));
    code.add(instruction(RETURN, 0, ERRNO | Linux.ENOSYS));
    code.add(instruction(RETURN, 0, ERRNO | Linux.EPERM));
    long[] program = new long[code.size()];
    for (int i = 0; i < program.length; i++) {
      program[i] = code.get(i);
    }
    return program;
  }

  /** A struct sock_filter: operation, skip if true, skip if false, operand. */
  static long instruction(int operation, int skipIfFalse, int operand) {
    return operation | (long) skipIfFalse << 24 | (long) operand << 32;
  }
}
