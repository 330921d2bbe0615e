package dev.cleave.partition.backend.vm.measure;

import static java.nio.charset.StandardCharsets.US_ASCII;

/**
 * The SHA-256 PCRs, in hex, after OVMF has started the kernel that QEMU was given with {@code
 * -kernel}, {@code -initrd} and {@code -append}.
 */
public final class BootEvents {
  private BootEvents() {}

  /** Takes the kernel as {@link KernelHeader#asLoaded} returns it. */
  public static String pcr4(byte[] kernel) {
    return pcr4Of(Authenticode.digest(kernel, Hash.SHA256));
  }

  static String pcr4Of(byte[] kernelDigest) {
    return Hash.SHA256.extended(kernelDigest, calling(Hash.SHA256), separator(Hash.SHA256));
  }

  /** The kernel's UEFI stub measures both, and the firmware decides what it sees of the line. */
  public static String pcr9(byte[] firmware, byte[] initramfs, String commandLine) {
    return stub(Hash.SHA256, new FirmwareCode(firmware), initramfs, commandLine);
  }

  static String stub(Hash hash, FirmwareCode code, byte[] initramfs, String commandLine) {
    return hash.extended(hash.of(code.loadOptions(commandLine)), hash.of(initramfs));
  }

  static byte[] calling(Hash hash) {
    return action(hash, "Calling EFI Application from Boot Option");
  }

  static byte[] separator(Hash hash) {
    return hash.of(new byte[4]);
  }

  static byte[] action(Hash hash, String text) {
    return hash.of(text.getBytes(US_ASCII));
  }
}
