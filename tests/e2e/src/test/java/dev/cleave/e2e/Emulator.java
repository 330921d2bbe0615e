package dev.cleave.e2e;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs arm64 programs, and all that they start, under QEMU's user-mode emulation. The kernel is
 * told to do so in a user namespace of the command's own, so the machine stays as it is.
 *
 * @param root holds arm64 system libraries, and a JDK in {@code jdk}
 */
record Emulator(Path root, Path interpreter) {
  /** The start of an ELF header with the machine aarch64, and the mask of what must match. */
  private static final String MAGIC =
      "\\x7fELF\\x02\\x01"
          + "\\x00".repeat(12)
          + "\\xb7\\x00:"
          + "\\xff".repeat(6)
          + "\\x00".repeat(12)
          + "\\xff\\xff";

  /** Without QEMU, the calling test is skipped. */
  static Emulator of(Path root) {
    Optional<Path> qemu =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, "qemu-aarch64-static"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(qemu.isPresent(), "qemu-user-static is not installed");
    // An enclave starts with an empty environment, so the options cannot go there.
    Path script =
        Io.write(
            Io.scratch().resolve("emulate"),
            "#!/bin/sh\nexec '%s' -cpu cortex-a72 -L '%s' \"$@\"\n".formatted(qemu.get(), root));
    script.toFile().setExecutable(true);
    Emulator emulator = new Emulator(root, script);
    Result tried = emulator.emulated(new Command("true")).run();
    assumeTrue(
        tried.status() == 0,
        "binfmt_misc in a user namespace needs Linux 6.7 or later: " + tried.err());
    return emulator;
  }

  Command java(Object... arguments) {
    return emulated(
        Command.java(root.resolve("jdk"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
            .with(arguments));
  }

  private Command emulated(Command command) {
    return command.under(
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-ec",
        "mount -t binfmt_misc none \"$0\"; printf %s \"$1\" >\"$0/register\"; shift; exec \"$@\"",
        Io.scratch(),
        ":arm64:M::" + MAGIC + ":" + interpreter + ":");
  }
}
