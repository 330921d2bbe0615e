package dev.cleave.oci;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A family of processors, under Linux with glibc. */
public enum Machine {
  AMD64(62, "amd64", "ld-linux-x86-64.so.2"),
  ARM64(183, "arm64", "ld-linux-aarch64.so.1");

  private static final int ELF_MAGIC = 0x464c457f;
  private static final int ELF_MACHINE_AT = 18;

  private final int elf;
  private final String architecture;
  private final String loader;

  Machine(int elf, String architecture, String loader) {
    this.elf = elf;
    this.architecture = architecture;
    this.loader = loader;
  }

  /** As container images name it. */
  public String architecture() {
    return architecture;
  }

  /** The file of glibc that starts every program. */
  public String loader() {
    return loader;
  }

  /** What a Java runtime is for. Empty if it is for another system, or is none. */
  static Optional<Machine> ofJava(Path home) throws IOException {
    Path java = home.resolve("bin/java");
    if (!Files.isRegularFile(java)) {
      return Optional.empty();
    }
    ByteBuffer header = ByteBuffer.allocate(ELF_MACHINE_AT + 2).order(ByteOrder.LITTLE_ENDIAN);
    try (InputStream in = Files.newInputStream(java)) {
      header.put(in.readNBytes(header.capacity()));
    }
    return Stream.of(values())
        .filter(
            machine ->
                header.getInt(0) == ELF_MAGIC && header.getShort(ELF_MACHINE_AT) == machine.elf)
        .findFirst();
  }
}
