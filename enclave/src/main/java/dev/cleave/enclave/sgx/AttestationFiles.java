package dev.cleave.enclave.sgx;

import dev.cleave.Sealing;
import dev.cleave.internal.platform.Identity;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * Gramine's {@code /dev/attestation}. It is made up inside the enclave, so the host can neither
 * change these files nor hide them.
 */
final class AttestationFiles {
  private static final int KEY_BYTES = 16;
  private static final int MOST_QUOTE_BYTES = 8192;

  // The REPORT structure of Intel's manual.
  private static final int REPORT_BYTES = 432;
  private static final int FLAGS = 48;
  private static final int DEBUG_FLAG = 2;
  private static final int MRENCLAVE = 64;
  private static final int MRSIGNER = 128;
  private static final int HASH_BYTES = 32;

  private final File folder;

  AttestationFiles(File folder) {
    this.folder = folder;
  }

  /** False on {@code gramine-direct}, which has the folder and none of SGX's files. */
  boolean exist() {
    return new File(folder, "attestation_type").exists();
  }

  /** Without a product, nothing is sealed to the signer, as in an image that is not signed. */
  Identity identity(String product, int version) throws IOException {
    byte[] report = read("report", REPORT_BYTES, REPORT_BYTES);
    return new Identity(
        "sgx",
        (report[FLAGS] & DEBUG_FLAG) != 0,
        hash(report, MRENCLAVE),
        product.equals(Identity.NONE) ? Identity.NONE : hash(report, MRSIGNER),
        product,
        version);
  }

  private static String hash(byte[] report, int offset) {
    return HexFormat.of().formatHex(report, offset, offset + HASH_BYTES);
  }

  byte[] sealingKey(Sealing binding) throws IOException {
    String name = binding == Sealing.SIGNER ? "keys/_sgx_mrsigner" : "keys/_sgx_mrenclave";
    return read(name, KEY_BYTES, KEY_BYTES);
  }

  /** The process has one slot for the data, and each write replaces all of it. */
  synchronized byte[] quote(byte[] reportData) throws IOException {
    try (OutputStream out = new FileOutputStream(new File(folder, "user_report_data"))) {
      out.write(reportData);
    }
    try {
      return read("quote", REPORT_BYTES, MOST_QUOTE_BYTES);
    } catch (IOException e) {
      throw new IOException(
          "SGX gave no quote: "
              + e.getMessage()
              + " Start aesmd with its DCAP plug-ins, and name a service that has this machine's"
              + " certificates in /etc/sgx_default_qcnl.conf.",
          e);
    }
  }

  private byte[] read(String name, int least, int most) throws IOException {
    File file = new File(folder, name);
    byte[] bytes = new byte[most + 1];
    int count;
    try (InputStream in = new FileInputStream(file)) {
      count = in.readNBytes(bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new IOException(e.getMessage() + ".", e);
    }
    if (count < least || count > most) {
      throw new IOException(file + " has an impossible length.");
    }
    return Arrays.copyOf(bytes, count);
  }
}
