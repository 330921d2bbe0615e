package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.UnsealException;
import dev.cleave.host.Listing;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** {@code cleave provision}, across restarts and upgrades. */
@Thorough
class ProvisionTest {
  private final Path state = Vault.newState();
  private final Path folder = Io.scratch();

  /** Each has another measurement. */
  private static Path release(int version) {
    Path dist = Io.copy(Vault.app().dist(), Io.scratch().resolve("dist"));
    Io.write(dist.resolve("enclave/release"), "" + version);
    String measurement = Io.get(() -> Listing.of(dist.resolve("enclave"))).measurement();
    Io.copy(Vault.signature(measurement, "author", "vault", version), dist);
    return dist;
  }

  private Result provision(Served served, String name, String secret, Object... options) {
    Path policy =
        Io.write(
            folder.resolve("policy.toml"),
            "signers = ['%s/author.pub']\nproduct = 'vault'\nplatform-keys = ['%s/platform.pem']\nallow = ['software']"
                .formatted(Vault.KEYS, state));
    return Command.cleave(
            "provision", served.address(), name, Io.write(folder.resolve("secret"), secret))
        .with("--policy", policy, "--key", Vault.KEYS.resolve("owner.key"))
        .with(options)
        .run();
  }

  private static String reveal(Served served, String name) {
    return new String(served.<byte[]>call(vault -> vault.reveal(name)), UTF_8);
  }

  @Test
  void aSecretGoesToNewerVersionsAndNeverBackNorToAnotherImageThanWasNamed() {
    Path first = release(1);
    byte[] forImage;
    byte[] forSigner;
    try (Served one = Served.start(first, state)) {
      assertThat(provision(one, "old", "alpha").succeeded().out())
          .contains("from security version 1 on");
      assertThat(
              provision(one, "pinned", "beta", "--expect", one.said().get("Measurement"))
                  .succeeded()
                  .out())
          .contains("alone");
      provision(one, "old", "alpha").succeeded();
      Result clash = provision(one, "old", "gamma");
      assertThat(clash.status()).isEqualTo(1);
      assertThat(clash.err()).contains("--replace").doesNotContain("alpha", "gamma");
      forImage = one.call(vault -> vault.wrap(new byte[] {1}, false));
      forSigner = one.call(vault -> vault.wrap(new byte[] {2}, true));
    }
    try (Served two = Served.start(release(2), state)) {
      assertThat(reveal(two, "old")).isEqualTo("alpha");
      assertThatThrownBy(() -> reveal(two, "pinned")).hasMessageContaining("no secret");
      assertThat(two.<byte[]>call(vault -> vault.unwrap(forSigner))).containsExactly(2);
      assertThatThrownBy(() -> two.call(vault -> vault.unwrap(forImage)))
          .isInstanceOf(UnsealException.class);
      provision(two, "old", "gamma", "--replace").succeeded();
      assertThat(reveal(two, "old")).isEqualTo("gamma");
    }
    try (Served one = Served.start(first, state)) {
      assertThat(reveal(one, "pinned")).isEqualTo("beta");
      assertThatThrownBy(() -> reveal(one, "old"))
          .hasMessageContainingAll("security version 2", "newer image");
      provision(one, "leaked", "old value").succeeded();
      provision(one, "leaked", "new value", "--replace", "--expect", one.said().get("Measurement"))
          .succeeded();
    }
    try (Served two = Served.start(release(2), state)) {
      assertThatThrownBy(() -> reveal(two, "leaked")).hasMessageContaining("another image alone");
    }
  }

  @Test
  void theExampleSignsBeforeAndAfterItsUpgrade() {
    Result story = Command.example("key-custody").run().succeeded();
    assertThat(story.lines())
        .containsSubsequence(
            "Notary 1 has no key.",
            "accepted",
            "Notary 1 holds its key.",
            "Verified OK",
            "Notary 2 holds its key.",
            "Verified OK");
  }
}
