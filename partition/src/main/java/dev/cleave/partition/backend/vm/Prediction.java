package dev.cleave.partition.backend.vm;

import dev.cleave.host.Listing;
import dev.cleave.host.vm.Guest;
import dev.cleave.partition.backend.vm.measure.BootEvents;
import dev.cleave.partition.backend.vm.measure.PolicyText;
import dev.cleave.partition.backend.vm.measure.SnpLaunch;
import dev.cleave.partition.backend.vm.measure.TdxLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What the TPM or the processor will measure when an image boots, from its files alone. */
final class Prediction {
  private Prediction() {}

  /** As a policy. Empty if nothing measures the boot. */
  static Optional<String> of(Path image) throws IOException {
    Guest guest = Guest.read(image);
    if (!guest.hasFirmware()) {
      return Optional.empty();
    }
    byte[] firmware = Files.readAllBytes(image.resolve(Guest.FIRMWARE));
    byte[] kernel = Files.readAllBytes(image.resolve(Guest.KERNEL));
    byte[] initramfs = Files.readAllBytes(image.resolve(Guest.INITRAMFS));
    String line = guest.commandLine();
    return Optional.of(
        switch (guest.hardware()) {
          case NONE ->
              PolicyText.tpm(
                  Listing.of(image).measurement(),
                  BootEvents.pcr4(kernel),
                  BootEvents.pcr9(firmware, initramfs, line));
          case SEV_SNP ->
              PolicyText.snp(
                  SnpLaunch.measure(firmware, kernel, initramfs, line, guest.cpus(), guest.cpu()));
          case TDX -> PolicyText.tdx(TdxLaunch.measure(firmware, kernel, initramfs, line));
        });
  }
}
