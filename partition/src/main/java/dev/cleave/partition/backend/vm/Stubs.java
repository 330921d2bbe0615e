package dev.cleave.partition.backend.vm;

import dev.cleave.boundary.vm.Wiring;
import dev.cleave.enclave.Launcher;
import dev.cleave.enclave.vm.Steward;

/** The two native programs of a guest's image. Each is a few system calls, with no branch. */
final class Stubs {
  // The numbers of x86-64.
  private static final int OPEN = 2;
  private static final int CLOSE = 3;
  private static final int DUP = 32;
  private static final int EXECVE = 59;
  private static final int EXIT = 60;
  private static final int CHDIR = 80;
  private static final int SETSID = 112;
  private static final int PRCTL = 157;
  private static final int MOUNT = 165;

  private static final int O_WRONLY_NOCTTY = 0x101;
  private static final int PR_SET_PDEATHSIG = 1;
  private static final int PR_SET_DUMPABLE = 4;
  private static final int SIGKILL = 9;

  private Stubs() {}

  /** Gives the JVM what it cannot start without, and becomes the {@link Steward}. */
  static byte[] init() {
    Elf elf = new Elf();
    for (String[] system :
        new String[][] {{"devtmpfs", "/dev"}, {"proc", "/proc"}, {"sysfs", "/sys"}}) {
      int type = elf.text(system[0]);
      elf.call(MOUNT, type, elf.text(system[1]), type, 0, 0);
    }
    for (int descriptor = 0; descriptor < 3; descriptor++) {
      elf.call(CLOSE, descriptor);
    }
    elf.call(OPEN, elf.text("/dev/null"), 0);
    elf.call(OPEN, elf.text("/dev/ttyS" + Wiring.ERRORS), O_WRONLY_NOCTTY);
    elf.call(DUP, 1);
    elf.call(CHDIR, elf.text(Steward.IMAGE));
    elf.call(
        EXECVE,
        elf.text(Launcher.JAVA),
        elf.vector(Launcher.JAVA, "@steward.options"),
        elf.vector(Launcher.UTF_8_LOCALE));
    elf.call(EXIT, 1);
    return elf.program();
  }

  /**
   * Does for QEMU what an enclave's JVM does for itself as a process. QEMU has no option for it,
   * and executing a program would undo the first.
   */
  static byte[] guard() {
    Elf elf = new Elf();
    elf.call(PRCTL, PR_SET_DUMPABLE, 0);
    elf.call(PRCTL, PR_SET_PDEATHSIG, SIGKILL);
    elf.call(SETSID);
    return elf.library();
  }
}
