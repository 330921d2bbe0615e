package dev.cleave.partition.backend.vm.measure;

/** Predicted values as the policy file that {@code cleave verify --policy} reads. */
public final class PolicyText {
  private PolicyText() {}

  /** The measurement is Cleave's, of the image. */
  public static String tpm(String measurement, String pcr4, String pcr9) {
    return """
    # Add the TPM's key, platform-tpm.pem in the state folder, under platform-keys or as
    # collateral. Whoever owns QEMU or the TPM can forge this evidence.
    measurements = ["%s"]
    backends = ["vm"]
    allow = ["software"]

    [pcrs.sha256]
    4 = "%s" # the kernel
    9 = "%s" # the command line and the initramfs
    """
        .formatted(measurement, pcr4, pcr9);
  }

  public static String snp(String launchDigest) {
    return """
    # Add AMD's certificates under collateral, unless the host sends them, and the oldest
    # firmware that you accept under [min-snp-tcb].
    # The host's ACPI tables are not measured: see the limits of confidential guests.
    measurements = ["%s"]
    backends = ["vm"]
    """
        .formatted(launchDigest);
  }

  public static String tdx(TdxLaunch launch) {
    return """
    # Add Intel's collateral, and register 0 from a launch that you trust.
    measurements = ["%s"] # the firmware
    backends = ["vm"]

    [rtmrs]
    1 = "%s" # the kernel
    2 = "%s" # the command line and the initramfs
    """
        .formatted(launch.mrtd(), launch.rtmr1(), launch.rtmr2());
  }
}
