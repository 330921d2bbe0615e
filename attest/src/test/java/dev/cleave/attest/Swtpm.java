package dev.cleave.attest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** An emulated TPM on a socket in a folder, driven by tpm2-tools. */
final class Swtpm implements AutoCloseable {
  private static final String RESTRICTED =
      "fixedtpm|fixedparent|sensitivedataorigin|userwithauth|restricted|sign";

  private final Path folder;
  private final Process process;

  Swtpm(Path folder) throws IOException, InterruptedException {
    assumeTrue(installed("swtpm") && installed("tpm2_quote"), "swtpm or tpm2-tools is missing");
    this.folder = folder;
    process =
        command(
                "swtpm socket --tpm2 --tpmstate dir=. --flags not-need-init,startup-clear"
                    + " --server type=unixio,path=tpm --ctrl type=unixio,path=tpm.ctrl")
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    for (int tries = 0; tries < 1000 && start("tpm2_getrandom 1").waitFor() != 0; tries++) {
      assertThat(process.isAlive()).as(Files.readString(folder.resolve("log"))).isTrue();
      Thread.sleep(10);
    }
  }

  /**
   * Quotes with a new attestation key. The files are key.pem and signature.
   *
   * @param key an algorithm, a scheme and a hash, as in "ecc256 ecdsa sha256"
   */
  Sample quote(String key, String pcrs, byte[] nonce) {
    List<String> parts = List.of(key.split(" ", -1));
    run(
        "tpm2_createprimary -Q -C e -G %s:%s-%s:null -a %s -c key -f pem -o key.pem"
            .formatted(parts.get(0), parts.get(1), parts.get(2), RESTRICTED));
    run(
        "tpm2_quote -Q -c key --scheme %s -g %s -l %s -q %s -m quote -s signature"
            .formatted(parts.get(1), parts.get(2), pcrs, Wire.toHex(nonce)));
    run("tpm2_flushcontext -t");
    return new Sample(
        read("quote"),
        Map.of("key.pem", read("key.pem"), "signature", read("signature")),
        List.of());
  }

  /** The values, one after another. */
  byte[] pcrs(String selection) {
    run("tpm2_pcrread -Q -o pcrs " + selection);
    return read("pcrs");
  }

  void run(String line) {
    Process tool = Unchecked.get(() -> start(line));
    String output = new String(Unchecked.get(tool.getInputStream()::readAllBytes), UTF_8);
    assertThat(Unchecked.<Integer>get(tool::waitFor)).as("%s%n%s", line, output).isZero();
  }

  private Process start(String line) throws IOException {
    ProcessBuilder tool = command(line);
    tool.environment().put("TPM2TOOLS_TCTI", "swtpm:path=tpm");
    return tool.start();
  }

  private ProcessBuilder command(String line) {
    return new ProcessBuilder(line.split(" ", -1))
        .directory(folder.toFile())
        .redirectErrorStream(true);
  }

  private byte[] read(String name) {
    return Unchecked.get(() -> Files.readAllBytes(folder.resolve(name)));
  }

  private static boolean installed(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
  }

  @Override
  public void close() {
    Unchecked.get(() -> process.destroyForcibly().waitFor(10, TimeUnit.SECONDS));
  }
}
