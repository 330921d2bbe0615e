package dev.cleave.enclave.sgx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.internal.platform.Crypto;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A folder laid out as Gramine's {@code /dev/attestation} on SGX. As there, each key depends on the
 * processor and on one of the two identities.
 */
record StandIn(Path folder) {
  static final int QUOTE_HEADER_BYTES = 48;
  static final int REPORT_DATA = 320;

  static byte[] hash(String name) {
    return Crypto.sha256(name.getBytes(UTF_8));
  }

  static StandIn of(Path parent, String processor, String image, String signer, boolean debug)
      throws IOException {
    Path folder = Files.createTempDirectory(parent, "attestation");
    Files.writeString(folder.resolve("attestation_type"), "dcap");
    ByteBuffer report = ByteBuffer.allocate(432).put(48, (byte) (debug ? 7 : 5));
    Files.write(
        folder.resolve("report"), report.put(64, hash(image)).put(128, hash(signer)).array());
    Path keys = Files.createDirectory(folder.resolve("keys"));
    Files.write(keys.resolve("_sgx_mrenclave"), Arrays.copyOf(hash(processor + image), 16));
    Files.write(keys.resolve("_sgx_mrsigner"), Arrays.copyOf(hash(processor + signer), 16));
    return new StandIn(folder);
  }

  /** The next quote is made when its file is opened, from the data that was written by then. */
  void quoteOnce() throws IOException, InterruptedException {
    Path quote = folder.resolve("quote");
    new ProcessBuilder("mkfifo", quote.toString()).start().waitFor();
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try (OutputStream out = Files.newOutputStream(quote)) {
                out.write(
                    ByteBuffer.allocate(4600)
                        .put(
                            QUOTE_HEADER_BYTES,
                            Files.readAllBytes(folder.resolve("report")),
                            0,
                            REPORT_DATA)
                        .put(
                            QUOTE_HEADER_BYTES + REPORT_DATA,
                            Files.readAllBytes(folder.resolve("user_report_data")))
                        .array());
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }
}
