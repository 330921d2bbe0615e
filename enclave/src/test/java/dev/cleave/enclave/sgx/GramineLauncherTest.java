package dev.cleave.enclave.sgx;

import static dev.cleave.boundary.Grants.Kind.PROTECTED;
import static dev.cleave.boundary.Grants.Kind.TEMP;
import static dev.cleave.boundary.Grants.Kind.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.boundary.Grants;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which folders an enclave with a store keeps others from. */
class GramineLauncherTest {
  private static List<String> exclusive(List<String> write, String temp, String... encrypted)
      throws IOException {
    return GramineLauncher.exclusiveFolders(
        new Grants(Map.of(WRITE, write, TEMP, List.of(temp), PROTECTED, List.of(encrypted))));
  }

  @Test
  void aProtectedFolderIsLockedThoughItTakesTheTemporaryFiles() throws IOException {
    assertThat(exclusive(List.of("/private"), "/private", "/private")).containsExactly("/private");
  }

  @Test
  void aPlainTemporaryFolderMayBeShared() throws IOException {
    assertThat(exclusive(List.of("/data", "/scratch", "/private"), "/scratch", "/private"))
        .containsExactly("/data", "/private");
  }

  /** The second lock would be refused because of the first. */
  @Test
  void aFolderWithTwoNamesIsLockedOnce() throws IOException {
    assertThat(exclusive(List.of("/data", "/data/.", "/scratch"), "/scratch"))
        .containsExactly("/data");
  }
}
