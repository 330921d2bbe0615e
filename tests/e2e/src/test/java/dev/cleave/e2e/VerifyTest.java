package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.cleave.attest.KeyFiles;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** {@code cleave verify}: its exit status, and what it prints where. */
class VerifyTest {
  private static final Path SAMPLES = Command.ROOT.resolveSibling("shared/evidence");
  private static final Path FOLDER = Io.scratch();
  private static final String MEASUREMENT = "ab".repeat(32);

  @BeforeAll
  static void writeSoftwareEvidence() throws GeneralSecurityException, IOException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    KeyPair keys = generator.generateKeyPair();
    byte[] claims =
        ("cleave-claims 1\nbackend process\ndebug false\nmeasurement "
                + MEASUREMENT
                + "\nsigner -\nproduct -\nversion 0\npurpose application\ndata 5eed\n")
            .getBytes(UTF_8);
    Signature signature = Signature.getInstance("SHA256withECDSA");
    signature.initSign(keys.getPrivate());
    signature.update(claims);
    try (var out = new DataOutputStream(Files.newOutputStream(FOLDER.resolve("evidence")))) {
      out.writeBytes("cleave-evidence 1\n");
      byte[] key = keys.getPublic().getEncoded();
      for (byte[] field : List.of("software".getBytes(UTF_8), claims, key, signature.sign())) {
        out.writeInt(field.length);
        out.write(field);
      }
    }
    Io.write(FOLDER.resolve("platform.pem"), KeyFiles.toPem(keys.getPublic()));
    Io.write(FOLDER.resolve("policy.toml"), "platform-keys=['platform.pem']\nallow=['software']");
    Io.write(FOLDER.resolve("bad.toml"), "alow=['software']");
  }

  private static Result verify(Path folder, String arguments) {
    return Command.cleave("verify").with((Object[]) arguments.split(" ", -1)).in(folder).run();
  }

  /** Checks that the exit status agrees with the JSON, and returns that. */
  private static JsonObject json(Path folder, String arguments, int status) {
    Result result = verify(folder, arguments + " --json");
    assertThat(result.status()).as(result.out() + result.err()).isEqualTo(status);
    JsonObject json = JsonParser.parseString(result.out()).getAsJsonObject();
    assertThat(json.keySet()).contains("kind", "measurement", "status", "accepted");
    assertThat(json.get("accepted").getAsBoolean()).isEqualTo(status == 0);
    return json;
  }

  @Test
  void acceptedEvidenceExitsWithZero() {
    String arguments = "evidence --policy policy.toml --data 5eed --expect " + MEASUREMENT;
    assertThat(verify(FOLDER, arguments).succeeded().out()).startsWith("accepted").contains("5eed");
    assertThat(json(FOLDER, arguments, 0).get("kind").getAsString()).isEqualTo("software");
  }

  @Test
  void aRefusalExitsWithOneAndGivesEveryReason() {
    String arguments = "evidence --collateral platform.pem --data 00 --expect " + "0".repeat(64);
    Result result = verify(FOLDER, arguments);
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).startsWith("refused");
    assertThat(result.err()).contains("--allow software", "the measurement is", "expected data");
    assertThat(json(FOLDER, arguments, 1).getAsJsonArray("reasons")).hasSize(3);
  }

  @Test
  void jsonIsPrintedEvenWhenAFileIsUnusable() {
    JsonObject badPolicy = json(FOLDER, "evidence --policy bad.toml", 1);
    assertThat(badPolicy.get("measurement").getAsString()).isEqualTo(MEASUREMENT);
    assertThat(badPolicy.get("reasons").getAsString()).startsWith("bad.toml:1: there is no key");
    assertThat(json(FOLDER, "absent", 1).get("kind").getAsString()).isEqualTo("unknown");
  }

  @Test
  void wrongUsageExitsWithTwo() {
    for (String option : List.of("--at 01/07/2025", "--allow all", "--expect ab", "--data xyz")) {
      Result result = verify(FOLDER, "evidence " + option);
      assertThat(result.status()).as(option).isEqualTo(2);
      assertThat(result.err().lines().findFirst().orElseThrow()).contains(option.split(" ", -1)[0]);
    }
  }

  @Test
  void realEvidenceGetsItsVerdictAsOfTheDate() {
    assumeTrue(Files.isDirectory(SAMPLES), "the samples from real hardware are not in " + SAMPLES);
    String quote = "quote.bin --collateral collateral.json";
    assertThat(
            List.of(
                json(SAMPLES.resolve("tdx"), quote + " --at 2025-07-01", 0),
                json(SAMPLES.resolve("tdx"), quote, 1),
                json(SAMPLES.resolve("sgx"), quote + " --at 2025-07-01T12:00:00+02:00", 1)))
        .map(json -> json.get("status").getAsString())
        .containsExactly("UpToDate", "Expired", "ConfigurationAndSWHardeningNeeded");
    String report = "report.bin --collateral vcek.der --collateral milan-chain.pem --at 2025-07-01";
    assertThat(json(SAMPLES.resolve("snp"), report, 1).get("debug").getAsBoolean()).isTrue();
    json(SAMPLES.resolve("snp"), report + " --allow debug", 0);
  }
}
