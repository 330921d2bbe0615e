package dev.cleave.partition.backend.vm;

import dev.cleave.enclave.Descriptors;
import dev.cleave.host.vm.Hardware;
import dev.cleave.internal.Settings;
import dev.cleave.partition.config.TomlKeys;
import dev.cleave.partition.diagnostic.BuildFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The table {@code [vm]}. */
record VmSettings(
    Optional<Path> kernel,
    Optional<Path> firmware,
    Optional<String> transport,
    Hardware hardware,
    int cpus,
    String cpu) {
  private static final int USUAL_CPUS = 2;
  private static final int MOST_CPUS = 255;
  private static final String USUAL_CPU = "EPYC-v4";

  static final VmSettings DEFAULTS =
      new VmSettings(
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Hardware.NONE,
          USUAL_CPUS,
          USUAL_CPU);

  static VmSettings read(TomlKeys keys) {
    return new VmSettings(
        keys.path("kernel", "/boot/vmlinuz"),
        keys.path("firmware", "/usr/share/ovmf/OVMF.fd"),
        keys.parsed(
            "transport", "serial", "shared or serial", text -> matching(text, "shared|serial")),
        keys.parsed("hardware", "sev-snp", "none, sev-snp or tdx", Hardware::parse)
            .orElse(Hardware.NONE),
        keys.count("cpus", USUAL_CPUS, MOST_CPUS),
        keys.parsed("cpu", USUAL_CPU, "a model of QEMU's", text -> matching(text, "[\\w-]+"))
            .orElse(USUAL_CPU));
  }

  private static String matching(String text, String pattern) {
    if (!text.matches(pattern)) {
      throw new IllegalArgumentException(text);
    }
    return text;
  }

  /** Confidential hardware may not let a guest map a device's memory as its own. */
  boolean isShared() {
    return transport.map(Descriptors.SHARED::equals).orElse(hardware == Hardware.NONE);
  }

  /** That of the settings or of {@code CLEAVE_FIRMWARE}, or else a distribution's. */
  Path findFirmware() {
    Optional<Path> named = firmware.or(() -> Settings.paths("firmware").stream().findFirst());
    return named
        .map(Stream::of)
        .orElseGet(
            () ->
                Stream.of(
                        hardware == Hardware.SEV_SNP ? "ovmf/OVMF.amdsev.fd" : "ovmf/OVMF.fd",
                        "ovmf/OVMF.fd",
                        "edk2/x64/OVMF.4m.fd",
                        "qemu/ovmf-x86_64.bin")
                    .map(Path.of("/usr/share")::resolve))
        .filter(file -> Files.isRegularFile(file) && Files.isReadable(file))
        .findFirst()
        .orElseThrow(
            () ->
                new BuildFailure(
                    named.map(Path::toString).orElse("--backend vm"),
                    "a measured boot needs the firmware OVMF, and it is not here",
                    "Install it, as with apt-get install ovmf, or name its OVMF.fd with firmware"
                        + " under [vm] in cleave.toml or with CLEAVE_FIRMWARE."));
  }
}
