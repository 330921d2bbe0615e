package dev.cleave.e2e;

import java.nio.charset.StandardCharsets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.UnsealException;
import dev.cleave.attest.KeyFiles;
import dev.cleave.attest.Policy;
import dev.cleave.attest.Verdict;
import dev.cleave.attest.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Signing, sealing and evidence, in an enclave that its host starts. */
class SealingTest {
  private static final String REFUSED = "UnsealException: " + new UnsealException().getMessage();

  private final App app = Vault.app();
  private final Path state = Vault.newState();
  private final Path file = Io.scratch().resolve("sealed");

  private Command run(Object... steps) {
    return app.split(steps).env("CLEAVE_STATE", state.toString());
  }

  private List<String> as(String author, String product, int version, Object... steps) {
    Path signature = Vault.signature(app.measurement(), author, product, version);
    return run(steps).env("CLEAVE_SIGNATURE", signature.toString()).run().succeeded().lines();
  }

  @Test
  void sealedDataOpensAfterARestartOnlyUnchangedAndWithItsContext() throws IOException {
    run("seal:" + file + ":pin 4711:MEASUREMENT:card").run().succeeded();
    byte[] sealed = Files.readAllBytes(file);
    assertThat(new String(sealed, UTF_8)).startsWith("cleave-sealed 1\n").doesNotContain("4711");
    List<String> steps =
        new ArrayList<>(List.of("unseal:" + file + ":card", "unseal:" + file + ":other"));
    for (int i = 0; i < sealed.length; i++) {
      byte[] changed = sealed.clone();
      changed[i] ^= 1;
      steps.add("unseal-hex:" + HexFormat.of().formatHex(changed) + ":card");
      steps.add("unseal-hex:" + HexFormat.of().formatHex(sealed, 0, i) + ":card");
    }
    List<String> lines = run(steps.toArray()).run().succeeded().lines();
    assertThat(lines.getFirst()).isEqualTo("pin 4711");
    assertThat(lines.subList(1, lines.size())).hasSize(steps.size() - 1).containsOnly(REFUSED);

    Command elsewhere = run(steps.getFirst()).env("CLEAVE_STATE", Vault.newState().toString());
    assertThat(elsewhere.run().lines()).containsExactly(REFUSED);
    assertThat(Files.getPosixFilePermissions(state.resolve("root.key")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void onlyTheSameOrANewerVersionOfTheProductOpensWhatWasSealedToItsSigner() {
    String open = "unseal:" + file + ":";
    assertThat(as("author", "vault", 2, "seal:" + file + ":pin:SIGNER:", open)).endsWith("pin");
    assertThat(as("author", "vault", 3, open)).containsExactly("pin");
    assertThat(as("author", "vault", 1, open)).containsExactly(REFUSED);
    assertThat(as("author", "other", 2, open)).containsExactly(REFUSED);
    assertThat(as("stranger", "vault", 2, open)).containsExactly(REFUSED);
    List<String> unsigned = run(open, "seal:" + file + ":pin:SIGNER:").run().lines();
    assertThat(unsigned.getFirst()).isEqualTo(REFUSED);
    assertThat(unsigned.getLast()).contains("not signed", "cleave sign");
  }

  @Test
  void aSignatureSurvivesAnEditor() {
    Path signature = Vault.signature(app.measurement(), "author", "vault", 1);
    Io.write(signature, Io.read(signature).replace("\n", " \r\n").getBytes(StandardCharsets.UTF_16));
    Command seal = run("seal:" + file + ":pin:SIGNER:").env("CLEAVE_SIGNATURE", signature.toString());
    assertThat(seal.run().succeeded().lines()).containsExactly(file.toString());
  }

  @Test
  void aSignatureThatWasChangedOrIsOfAnotherImageStopsTheStart() {
    Path raised = Vault.signature(app.measurement(), "author", "vault", 1);
    Io.write(raised, Io.read(raised).replace("version 1", "version 2"));
    assertThat(run("next").env("CLEAVE_SIGNATURE", raised.toString()).run().out())
        .contains("did not start", "is damaged", "cleave sign");
    Path stale = Vault.signature("0".repeat(64), "author", "vault", 1);
    assertThat(run("next").env("CLEAVE_SIGNATURE", stale.toString()).run().out())
        .contains("did not start", "signs another image");
  }

  @Test
  void aDamagedRootIsNamedAndNeverReplaced() {
    byte[] damaged = "cleave-root 1\nrubbish".getBytes(UTF_8);
    String seal = "seal:" + file + ":pin:MEASUREMENT:";
    run(seal).run().succeeded();
    Io.write(state.resolve("root.key"), damaged);
    assertThat(run(seal).run().out()).contains("root.key is damaged", "backup");
    assertThat(state.resolve("root.key")).hasBinaryContent(damaged);
  }

  @Test
  void evidenceBindsTheImageItsAuthorAndTheData() throws IOException {
    as("author", "vault", 7, "attest:" + file + ":nonce");
    Policy policy = Vault.believing(state).build();
    byte[] evidence = Files.readAllBytes(file);
    Verdict verdict = Verifier.verify(evidence, policy, Instant.now());
    assertThat(verdict.reasons()).isEmpty();
    assertThat(verdict.measurement()).isEqualTo(app.measurement());
    assertThat(verdict.backend()).hasValue("process");
    assertThat(verdict.debug()).isFalse();
    assertThat(verdict.signer()).hasValue(KeyFiles.fingerprint(Vault.key("author").getPublic()));
    assertThat(verdict.product()).hasValue("vault");
    assertThat(verdict.securityVersion()).hasValue(7);
    assertThat(verdict.data()).asString(UTF_8).isEqualTo("nonce");

    Result unallowed =
        Command.cleave("verify", file, "--collateral", state.resolve("platform.pem")).run();
    assertThat(unallowed.status()).isEqualTo(1);
    assertThat(unallowed.err()).contains("software");
  }

  @Test
  void theUnsplitProgramSealsTooAndWarns() {
    Object[] steps = {
      "seal:" + file + ":pin:MEASUREMENT:a", "unseal:" + file + ":a", "unseal:" + file + ":b"
    };
    Result unsplit = app.unsplit(steps).env("CLEAVE_STATE", state.toString()).run().succeeded();
    assertThat(unsplit.err()).contains("insecure", "development key");
    assertThat(run(steps[1]).run().lines()).containsExactly(REFUSED);
    Result split = run(steps).run().succeeded();
    assertThat(split.out()).isEqualTo(unsplit.out());
    assertThat(split.err()).isEmpty();
  }

  @Test
  void keygenAndSignOverwriteNoKey() {
    Path key = Vault.KEYS.resolve("author.key");
    String before = Io.read(key);
    Command.cleave("keygen", key).run().refused("never overwritten");
    Result slip =
        Command.cleave(
                "sign",
                app.dist(),
                "--key",
                key,
                "--product",
                "p",
                "--security-version",
                1,
                "--out",
                key)
            .run();
    assertThat(slip.status()).isEqualTo(1);
    assertThat(key).hasContent(before);
  }

  @Test
  @Thorough
  void aDebugImageSaysSoAndCannotOpenWhatAnotherSealed() throws IOException {
    as("author", "vault", 1, "seal:" + file + ":pin:SIGNER:");
    App debug = Vault.configured("").built("--debug", "--debug-port", 0);
    Path signature = Vault.signature(debug.measurement(), "author", "vault", 1);
    Path evidence = file.resolveSibling("evidence");
    Command both = debug.split("unseal:" + file + ":", "attest:" + evidence + ":");
    assertThat(
            both.env("CLEAVE_STATE", state.toString())
                .env("CLEAVE_SIGNATURE", signature.toString())
                .run()
                .lines())
        .contains(REFUSED);
    Verdict verdict =
        Verifier.verify(
            Files.readAllBytes(evidence), Vault.believing(state).build(), Instant.now());
    assertThat(verdict.reasons()).singleElement().asString().contains("debug");
  }

  @Test
  @Thorough
  void aSpringBootJarFindsItsSignatureBesideIt() {
    Map<String, byte[]> entries = Io.unzip(SpringTest.JAR);
    entries.keySet().removeIf(name -> !name.matches("(org|META-INF/services)/.*[^/]"));
    App.compile(
            17,
            List.of(),
            """
            @Trusted class Safe { static int size() { return Enclave.seal(new byte[0], Sealing.SIGNER).length; } }
            public class Main { public static void main(String[] args) { System.out.println(Safe.size()); } }
            """)
        .forEach((name, bytes) -> entries.put("BOOT-INF/classes/" + name, bytes));
    entries.put("BOOT-INF/classes/", new byte[0]);
    App boot = new App(Io.scratch());
    Io.jar(
        boot.jar(),
        entries,
        "Main-Class: org.springframework.boot.loader.launch.JarLauncher",
        "Start-Class: app.Main",
        "Spring-Boot-Classes: BOOT-INF/classes/",
        "Spring-Boot-Lib: BOOT-INF/lib/");
    Command start =
        boot.built()
            .split()
            .env("CLEAVE_STATE", state.toString())
            .env("CLEAVE_CACHE", boot.folder().toString());
    assertThat(start.run().err()).contains("not signed", "CLEAVE_SIGNATURE");

    Command.cleave("sign", boot.dist().resolve("host.jar"), "--key", "author.key")
        .with("--product", "vault", "--security-version", 1)
        .in(Vault.KEYS)
        .run()
        .succeeded();

    assertThat(start.run().succeeded().lines()).containsExactly("79");
  }
}
