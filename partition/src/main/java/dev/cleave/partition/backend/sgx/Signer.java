package dev.cleave.partition.backend.sgx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.host.child.Programs;
import dev.cleave.host.sgx.Gramine;
import dev.cleave.host.sgx.SgxBackend;
import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;

/** Has {@code gramine-sgx-sign} measure and sign an image. That needs no hardware. */
record Signer(Path program, Path libraryOs, Path key) {
  static final String PROGRAM = "gramine-sgx-sign";

  private static final String PLACE = "key under [sgx]";
  private static final String MAKE_KEY =
      "Name an RSA key of 3,072 bits with exponent 3 and no password, as"
          + " gramine-sgx-gen-private-key FILE makes it.";

  // The SIGSTRUCT structure of Intel's manual.
  private static final int SIGSTRUCT_BYTES = 1808;
  private static final int ENCLAVE_HASH = 960;
  private static final int HASH_BYTES = 32;

  static Signer with(Path key) {
    if (!Files.isRegularFile(key) || !Files.isReadable(key)) {
      throw new BuildFailure(PLACE, key + " cannot be read", MAKE_KEY);
    }
    try {
      Path program =
          Programs.find(PROGRAM)
              .orElseThrow(() -> new IOException(PROGRAM + " is not on the PATH"));
      return new Signer(program, Gramine.find(Gramine.SGX).libraryOs(), key.toAbsolutePath());
    } catch (IOException e) {
      throw new BuildFailure(
          PLACE, "the image cannot be signed, as " + e.getMessage(), Gramine.INSTALL);
    }
  }

  /** The signature has no date, so that a build can be repeated to the byte. */
  void sign(Path image) throws IOException {
    Process process =
        new ProcessBuilder(
                program.toString(),
                "--quiet",
                "--date=0000-00-00",
                "--manifest=" + Manifest.FILE,
                "--output=" + Manifest.FILE + ".sgx",
                "--sigfile=" + SgxBackend.SIGNATURE,
                "--key=" + key)
            .directory(image.toFile())
            .redirectErrorStream(true)
            .start();
    process.getOutputStream().close();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.onExit().join().exitValue() != 0) {
      throw new BuildFailure(
          PLACE,
          PROGRAM + " failed: " + said.substring(said.lastIndexOf('\n') + 1),
          MAKE_KEY + " It needs Gramine 1.9 or later.");
    }
  }

  /** MRENCLAVE, if the image is signed. */
  static Optional<String> measurement(Path image) throws IOException {
    Path file = image.resolve(SgxBackend.SIGNATURE);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    byte[] signature = Files.readAllBytes(file);
    if (signature.length != SIGSTRUCT_BYTES) {
      throw new IOException(file + " is no SIGSTRUCT");
    }
    return Optional.of(
        HexFormat.of().formatHex(signature, ENCLAVE_HASH, ENCLAVE_HASH + HASH_BYTES));
  }
}
