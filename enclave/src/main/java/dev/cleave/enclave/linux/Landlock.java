package dev.cleave.enclave.linux;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Denies the calling thread every file but those listed. It needs no more than ABI 1. */
public final class Landlock {
  private static final long EXECUTE = 1;
  private static final long WRITE_FILE = 1 << 1;
  private static final long READ_FILE = 1 << 2;
  private static final long READ_DIR = 1 << 3;

  /** Removing and making folders and plain files, and moving them. No links, devices or sockets. */
  private static final long CHANGE_DIR = 1 << 4 | 1 << 5 | 1 << 7 | 1 << 8 | 1 << 13;

  private static final long TRUNCATE = 1 << 14;
  private static final long DEVICE_IOCTL = 1 << 15;

  /** How many file rights each ABI version knows; 2 adds refer, 3 truncate and 5 device ioctls. */
  private static final int[] RIGHTS_BY_ABI = {0, 13, 14, 15, 15, 16};

  private static final int QUERY_VERSION = 1;
  private static final int RULE_PATH_BENEATH = 1;
  private static final int O_PATH = 0x200000;

  private Landlock() {}

  /**
   * Returns false if the kernel lacks Landlock. Files may also be executed, as the dynamic loader
   * must be; seccomp forbids that once the enclave runs. A path that does not exist is skipped.
   */
  public static boolean restrictTo(Set<String> readable, List<String> writable) throws IOException {
    long abi = Linux.call(Syscall.LANDLOCK_CREATE_RULESET, 0, 0, QUERY_VERSION);
    if (abi == -Linux.ENOSYS || abi == -Linux.EOPNOTSUPP || abi == -Linux.EPERM) {
      return false;
    }
    Linux.check("asking for Landlock's version", abi);
    long handled = (1L << RIGHTS_BY_ABI[(int) Math.min(abi, RIGHTS_BY_ABI.length - 1)]) - 1;
    try (Memory memory = new Memory()) {
      long attributes = memory.words(handled);
      long ruleset = Linux.require(Syscall.LANDLOCK_CREATE_RULESET, attributes, 8, 0);
      for (String path : readable) {
        allow(
            memory,
            ruleset,
            path,
            EXECUTE | READ_FILE | (new File(path).isDirectory() ? READ_DIR : 0));
      }
      for (String path : writable) {
        allow(
            memory,
            ruleset,
            path,
            handled
                & (READ_FILE
                    | WRITE_FILE
                    | TRUNCATE
                    | DEVICE_IOCTL
                    | (new File(path).isDirectory() ? READ_DIR | CHANGE_DIR : 0)));
      }
      Linux.require(Syscall.LANDLOCK_RESTRICT_SELF, ruleset, 0);
    }
    return true;
  }

  private static void allow(Memory memory, long ruleset, String path, long rights)
      throws IOException {
    long file = Linux.open(path, O_PATH);
    if (file >= 0) {
      long rule = memory.words(rights, file);
      Linux.require(Syscall.LANDLOCK_ADD_RULE, ruleset, RULE_PATH_BENEATH, rule, 0);
      Linux.require(Syscall.CLOSE, file);
    }
  }
}
