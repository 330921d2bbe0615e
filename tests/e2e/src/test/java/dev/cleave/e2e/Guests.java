package dev.cleave.e2e;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** What the tests of the vm back end need of the machine. */
final class Guests {
  private static final Result DOCTOR = Command.cleave("doctor", "--backend", "vm").run();

  private Guests() {}

  /** Skips the calling test unless guests can be built and booted here. */
  static void assume() {
    assumeTrue(DOCTOR.status() == 0, "./check --all installs what is missing:\n" + DOCTOR.out());
  }
}
