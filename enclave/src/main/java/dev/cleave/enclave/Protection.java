package dev.cleave.enclave;

import java.io.IOException;
import java.util.List;

/** A kernel feature that confinement rests on. */
public enum Protection {
  LANDLOCK(
      "landlock",
      "Landlock, which keeps trusted code from files. It needs Linux 5.13 or later with landlock"
          + " in the lsm= boot parameter, and a container's seccomp profile must allow it"),
  SECCOMP(
      "seccomp",
      "seccomp filters, which keep trusted code from sockets and processes. It needs a kernel"
          + " built with CONFIG_SECCOMP_FILTER");

  /** Applies a protection, and returns false if the kernel lacks it. */
  public interface Step {
    boolean apply() throws IOException;
  }

  private final String option;
  private final String description;

  Protection(String option, String description) {
    this.option = option;
    this.description = description;
  }

  public void apply(Step step, List<String> optional) throws IOException {
    if (step.apply()) {
      return;
    }
    if (!optional.contains(option)) {
      throw new IOException(
          "this kernel does not offer "
              + description
              + ". To run without it, build with --insecure-without "
              + option
              + ".");
    }
    System.err.println("cleave: warning: insecure: the enclave runs without " + option + ".");
  }
}
