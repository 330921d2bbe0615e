package dev.cleave.enclave.vm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Asks for attestation reports through the kernel's configfs-tsm, which Linux has from 6.7 on. */
final class TsmReports {
  private static final String FOLDER = "/sys/kernel/config/tsm/report/cleave";

  @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
  record Report(byte[] quote, byte[] certificates) {}

  private final GuestDrivers drivers;

  TsmReports(GuestDrivers drivers) throws IOException {
    this.drivers = drivers;
    if (!drivers.makeFolder(FOLDER)) {
      throw new IOException(
          "The guest cannot make "
              + FOLDER
              + ", so it has no hardware to vouch for it. Run it on SEV-SNP or TDX, with Linux 6.7"
              + " or later and its sev-guest or tdx-guest driver.");
    }
  }

  /** The driver's name, which says what format a report has. */
  String provider() throws IOException {
    return text("provider");
  }

  /** Only SEV-SNP's driver has an auxblob, and it is empty if the host has no certificates. */
  synchronized Report request(byte[] reportData, boolean withCertificates) throws IOException {
    long before = Long.parseLong(text("generation"));
    drivers.write(FOLDER + "/inblob", reportData);
    byte[] quote = quote();
    byte[] certificates = withCertificates ? drivers.read(FOLDER + "/auxblob") : new byte[0];
    // The kernel counts writes. After another, the report could be for data that is not ours.
    if (Long.parseLong(text("generation")) != before + 1) {
      throw new IOException("Something else in the guest wrote to " + FOLDER + ". Ask again.");
    }
    return new Report(quote, certificates);
  }

  private byte[] quote() throws IOException {
    String failure =
        "The host gave the guest no attestation report. On TDX, check that its quote generation"
            + " service runs; on SEV-SNP, see its kernel's log.";
    byte[] quote;
    try {
      quote = drivers.read(FOLDER + "/outblob");
    } catch (IOException e) {
      throw new IOException(failure, e);
    }
    if (quote.length == 0) {
      throw new IOException(failure);
    }
    return quote;
  }

  private String text(String attribute) throws IOException {
    return new String(drivers.read(FOLDER + "/" + attribute), UTF_8).strip();
  }
}
