package dev.cleave.attest;

import static dev.cleave.attest.Verdicts.accepted;
import static dev.cleave.attest.Verdicts.needs;
import static dev.cleave.attest.Verdicts.refused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Evidence from real hardware, under the built-in roots. It lies beside the checkout. */
class RealSamplesTest {
  private static final Path FOLDER = Path.of("../../shared/evidence").toAbsolutePath().normalize();

  @Test
  void theSgxQuoteIsGenuineButItsPlatformNeedsWork() throws IOException {
    Verdict verdict = needs(Allowance.CONFIGURATION_AND_SW_HARDENING_NEEDED, intel("sgx"));
    assertThat(verdict.kind()).isEqualTo("sgx");
    assertThat(verdict.status()).isEqualTo("ConfigurationAndSWHardeningNeeded");
    assertThat(verdict.advisories()).containsExactly("INTEL-SA-00289", "INTEL-SA-00615");
    assertThat(verdict.measurement()).startsWith("33d8736d").endsWith("60452fbb");
  }

  @Test
  void theTdxQuoteIsAccepted() throws IOException {
    Verdict verdict = accepted(intel("tdx").verify());
    assertThat(verdict.kind()).isEqualTo("tdx");
    assertThat(verdict.status()).isEqualTo("UpToDate");
    assertThat(verdict.measurement()).startsWith("91eb2b44").endsWith("873118b7");
  }

  @Test
  void theSnpReportIsGenuineButAllowsDebugging() throws IOException {
    Verdict verdict =
        needs(Allowance.DEBUG, read("snp", "report.bin", "vcek.der", "milan-chain.pem"));
    assertThat(verdict.kind()).isEqualTo("snp");
    assertThat(verdict.measurement()).startsWith("b07af962").endsWith("e4872b01");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sgx", "tdx"})
  void intelsCollateralExpires(String kind) throws IOException {
    Verdict verdict = intel(kind).verifyAt(Instant.parse("2025-07-20T00:00:00Z"));
    assertThat(refused(verdict, "expired on 2025-07-19").status()).isEqualTo("Expired");
  }

  @Test
  void theBundlesPartsServeAsSeparateFiles() throws IOException {
    Sample sample = intel("tdx");
    JsonObject bundle =
        JsonParser.parseString(new String(sample.files().get("collateral.json"), UTF_8))
            .getAsJsonObject();
    UnaryOperator<String> part = name -> bundle.get(name).getAsString();
    BiFunction<String, String, byte[]> response =
        (member, name) ->
            "{\"%s\":%s,\"signature\":\"%s\"}"
                .formatted(member, part.apply(name), part.apply(name + "_signature"))
                .getBytes(UTF_8);
    accepted(
        sample
            .without("collateral.json")
            .with("tcb.json", response.apply("tcbInfo", "tcb_info"))
            .with("identity.json", response.apply("enclaveIdentity", "qe_identity"))
            .with("chain.pem", part.apply("tcb_info_issuer_chain").getBytes(UTF_8))
            .with("root.crl", HexFormat.of().parseHex(part.apply("root_ca_crl")))
            .with("pck.crl", HexFormat.of().parseHex(part.apply("pck_crl")))
            .verify());
  }

  @Test
  void aRootOfYourOwnReplacesTheVendors() throws IOException {
    Sample sample = intel("tdx").trusting(IntelMachine.ROOT.certificate());
    refused(sample.verifyLeniently(), "\"Intel SGX Root CA\", which is not a trusted root");
    Policy both = sample.policy().root(FOLDER.resolve("sgx/intel-root.der")).build();
    accepted(Verifier.verify(sample.evidence(), both, Sample.NOW));
  }

  @Test
  void oneKindsCollateralDoesNotServeAnother() throws IOException {
    refused(intel("sgx").withEvidence(intel("tdx").evidence()).verifyLeniently(), "is missing");
  }

  private static Sample intel(String kind) throws IOException {
    return read(kind, "quote.bin", "collateral.json");
  }

  private static Sample read(String kind, String evidence, String... names) throws IOException {
    assumeTrue(Files.isDirectory(FOLDER), "the samples from real hardware are not in " + FOLDER);
    Path folder = FOLDER.resolve(kind);
    Map<String, byte[]> files = new HashMap<>();
    for (String name : names) {
      files.put(name, Files.readAllBytes(folder.resolve(name)));
    }
    return new Sample(Files.readAllBytes(folder.resolve(evidence)), files, List.of());
  }
}
