package dev.cleave.partition.backend.vm;

import dev.cleave.EnclaveException;
import dev.cleave.host.child.Programs;
import dev.cleave.host.vm.Accelerator;
import dev.cleave.host.vm.Hardware;
import dev.cleave.host.vm.Tool;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.doctor.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a guest needs of this machine, to be built and to boot. */
final class VmDoctor {
  private VmDoctor() {}

  static List<Finding> examine(VmSettings settings) {
    List<Finding> findings = new ArrayList<>();
    findings.add(found("kernel", () -> Kernel.find(settings.kernel()).file()));
    for (Tool tool : Tool.values()) {
      findings.add(
          Programs.find(tool.program)
              .map(path -> Finding.good(tool.program, path.toString()))
              .orElse(new Finding(tool.program, "not on the PATH", tool.fix)));
    }
    if (findings.get(0).isGood() && findings.get(1).isGood()) {
      findings.add(accelerator(settings));
    }
    findings.add(found("firmware", settings::findFirmware));
    if (findings.get(1).isGood()) {
      findings.addAll(confidential());
    }
    return findings;
  }

  /** Only an image that names such hardware needs it, so its lack is no problem here. */
  private static List<Finding> confidential() {
    try {
      String qemu = Tool.QEMU.version();
      return Stream.of(Hardware.SEV_SNP, Hardware.TDX)
          .map(
              hardware ->
                  Finding.good(
                      hardware.word(),
                      hardware
                          .missing(Path.of("/"), qemu)
                          .map(why -> "not available, which matters only to images for it. " + why)
                          .orElse("available")))
          .toList();
    } catch (IOException e) {
      return List.of(new Finding("QEMU", "it does not run: " + e.getMessage(), Tool.QEMU.fix));
    }
  }

  private static Finding found(String subject, Supplier<Object> search) {
    try {
      return Finding.good(subject, search.get().toString());
    } catch (BuildFailure e) {
      Diagnostic first = e.errors().getFirst();
      return new Finding(subject, first.cause(), first.fix());
    }
  }

  private static Finding accelerator(VmSettings settings) {
    try {
      return Finding.good(
          "accelerator",
          Accelerator.whyEmulated(Kernel.find(settings.kernel()).file())
              .map(why -> "emulation, which is slow, because " + why)
              .orElse("KVM"));
    } catch (EnclaveException e) {
      return new Finding("accelerator", "unknown", String.valueOf(e.getMessage()));
    } catch (IOException e) {
      return new Finding("accelerator", "unknown: " + e.getMessage(), Tool.QEMU.fix);
    }
  }
}
