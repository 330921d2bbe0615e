package dev.cleave.enclave.vm;

import dev.cleave.Sealing;
import dev.cleave.internal.platform.HardwareEvidence;
import dev.cleave.internal.platform.Root;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The root of an SEV-SNP or TDX guest, which is its processor. It needs the guest's driver loaded,
 * configfs on {@code /sys/kernel/config} and, on SEV-SNP, {@code /dev/sev-guest}.
 */
public final class TsmRoot implements Root {
  private final TsmReports reports;
  private final String kind;
  private final byte @Nullable [] derivedKey;

  private TsmRoot(TsmReports reports, String kind, byte @Nullable [] derivedKey) {
    this.reports = reports;
    this.kind = kind;
    this.derivedKey = derivedKey;
  }

  /** Refuses a guest that runs on no such hardware. */
  public static Root open() throws IOException {
    return open(new GuestDrivers.OfKernel());
  }

  static Root open(GuestDrivers drivers) throws IOException {
    TsmReports reports = new TsmReports(drivers);
    String provider = reports.provider();
    return switch (provider) {
      case "sev_guest" -> new TsmRoot(reports, HardwareEvidence.SNP, SnpKey.derive(drivers));
      case "tdx_guest" -> new TsmRoot(reports, HardwareEvidence.TDX, null);
      default ->
          throw new IOException(
              "The guest's reports come from \""
                  + provider
                  + "\", which Cleave does not know. Run it on SEV-SNP or TDX.");
    };
  }

  @Override
  public boolean seals() {
    return derivedKey != null;
  }

  @Override
  public byte[] secret(Sealing binding) throws IOException {
    if (derivedKey == null) {
      throw new IOException(
          "TDX has no sealing key, so this enclave can neither seal nor unseal. Send it a key with"
              + " cleave provision or a broker, and encrypt with that.");
    }
    if (binding != Sealing.MEASUREMENT) {
      throw new IOException(
          "SEV-SNP does not know who signed an image, so no later one could open what is sealed to"
              + " the signer. Seal to the measurement, or get a key from a broker.");
    }
    return derivedKey;
  }

  @Override
  public byte[] vouchFor(byte[] claims) throws IOException {
    TsmReports.Report report =
        reports.request(HardwareEvidence.reportData(claims), kind.equals(HardwareEvidence.SNP));
    return HardwareEvidence.wrap(kind, claims, report.quote(), report.certificates());
  }
}
