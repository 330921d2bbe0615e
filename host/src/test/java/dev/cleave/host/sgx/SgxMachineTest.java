package dev.cleave.host.sgx;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SgxMachineTest {
  private static List<String> lacking(Path root, String kernel) {
    return new SgxMachine(root, kernel)
        .needs().stream()
            .filter(need -> !need.fix().isEmpty())
            .map(SgxMachine.Need::subject)
            .toList();
  }

  @Test
  void eachMissingPartIsNamedUntilItIsThere(@TempDir Path root) throws IOException {
    assertThat(lacking(root, "5.15.0-91")).containsExactly("SGX", "kernel", "quotes");
    Files.createFile(Files.createDirectory(root.resolve("dev")).resolve("sgx_enclave"));
    assertThat(lacking(root, "6.0.1")).containsExactly("quotes");
    Files.createFile(Files.createDirectories(root.resolve("var/run/aesmd")).resolve("aesm.socket"));
    assertThat(lacking(root, "10.2")).isEmpty();
  }
}
