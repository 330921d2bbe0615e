package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.e2e.Command.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

@Thorough
@NeedsGuests
class VmConformanceTest extends Conformance {
  @Override
  String backend() {
    return "vm";
  }

  @Override
  List<Object> trust() {
    return List.of("--collateral", state.resolve("vm/platform-tpm.pem"));
  }

  /** The host tells the guest the old measurement, so only the TPM can know. */
  @Test
  void aHostThatBootsAChangedImageGetsNeitherEvidenceNorSealedData() {
    String sealed = host.ask("seal 2a");
    Path folder = Io.scratch();
    byte[] changed = Io.get(() -> Files.readAllBytes(app.dist().resolve("enclave/initramfs")));
    // The inode's number of the first entry, which makes no difference to the kernel.
    changed[6] = '7';
    Io.run(() -> Files.write(folder.resolve("initramfs"), changed));
    Io.write(
            folder.resolve("qemu-system-x86_64"),
            """
            #!/bin/sh
            PATH='%s' exec qemu-system-x86_64 "$@" -initrd '%s/initramfs'
            """
                .formatted(System.getenv("PATH"), folder))
        .toFile()
        .setExecutable(true);

    try (Running liar = split().env("PATH", folder + ":" + System.getenv("PATH")).start()) {
      assertThat(liar.ask("unseal " + sealed)).contains("UnsealException");
      Result verdict = verify(liar, app, "0102");
      assertThat(verdict.status()).isEqualTo(1);
      assertThat(verdict.out() + verdict.err()).contains("the register sha256:9 is");
    }
  }
}
