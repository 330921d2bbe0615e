package dev.cleave.enclave.linux;

/** A processor that the process back end supports. */
enum Architecture {
  X86_64(0xc000003e),
  AARCH64(0xc00000b7);

  /** The kernel's {@code AUDIT_ARCH_} value. */
  final int audit;

  Architecture(int audit) {
    this.audit = audit;
  }

  static Architecture current() {
    return switch (System.getProperty("os.arch", "")) {
      case "amd64" -> X86_64;
      case "aarch64" -> AARCH64;
      default -> throw new UnsupportedOperationException("Cleave needs x86-64 or aarch64 Linux");
    };
  }
}
