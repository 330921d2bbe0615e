package dev.cleave.attest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.cleave.attest.IntelMachine.Format;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.interfaces.ECPrivateKey;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Key files and collateral files, as users have them. */
class KeyFilesTest {
  private static final KeyPair KEYS = Holder.p256("author");
  private static final String PUBLIC = KeyFiles.toPem(KEYS.getPublic());
  private static final String PRIVATE = KeyFiles.toPem(KEYS.getPrivate());

  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("key"), text);
  }

  private static String sec1(BigInteger scalar) {
    byte[] der =
        Wire.big()
            .hex("30310201010420")
            .bytes(BigIntegers.asUnsignedByteArray(32, scalar))
            .hex("a00a06082a8648ce3d030107")
            .done();
    return new String(Holder.pem("EC PRIVATE KEY", der), UTF_8);
  }

  @Test
  void aPublicKeyIsReadFromPemOrDer() throws IOException {
    for (String text : List.of(PUBLIC, "My key\r\n" + PUBLIC.replace("\n", " \r\n  ").strip())) {
      assertThat(KeyFiles.readPublic(file(text))).isEqualTo(KEYS.getPublic());
    }
    Path der = Files.write(folder.resolve("der"), KEYS.getPublic().getEncoded());
    assertThat(KeyFiles.readPublic(der)).isEqualTo(KEYS.getPublic());
  }

  @Test
  void aPrivateKeyInEitherFormGivesItsPair() throws IOException {
    BigInteger scalar = ((ECPrivateKey) KEYS.getPrivate()).getS();
    for (String text : List.of(PRIVATE, PUBLIC + PRIVATE, sec1(scalar))) {
      KeyPair pair = KeyFiles.readPair(file(text));
      assertThat(pair.getPublic()).isEqualTo(KEYS.getPublic());
      assertThat(((ECPrivateKey) pair.getPrivate()).getS()).isEqualTo(scalar);
    }
  }

  @Test
  void aWrongPublicKeyFileIsExplained() {
    Map.of(
            "",
            "holds 0",
            PUBLIC + KeyFiles.toPem(OwnEvidence.PLATFORM.getPublic()),
            "holds 2",
            PUBLIC.substring(0, 100),
            "truncated or damaged",
            PRIVATE,
            "this is a private key")
        .forEach(
            (text, cause) ->
                assertThatIOException()
                    .isThrownBy(() -> KeyFiles.readPublic(file(text)))
                    .withMessageContainingAll(folder.resolve("key") + ": ", cause));
  }

  @Test
  void aWrongPrivateKeyFileIsExplainedAndNeverQuoted() {
    byte[] half = Arrays.copyOf(KEYS.getPrivate().getEncoded(), 50);
    Map.of(
            PUBLIC,
            "public half",
            "no key",
            "holds 0",
            PRIVATE + PRIVATE,
            "holds 2",
            PRIVATE.replace("PRIVATE", "ENCRYPTED PRIVATE"),
            "is encrypted",
            PRIVATE.replace("\n", " "),
            "truncated or damaged",
            new String(Holder.pem("PRIVATE KEY", half), UTF_8),
            "is damaged",
            sec1(BigInteger.ZERO),
            "is damaged",
            KeyFiles.toPem(AmdMachine.CHIP.getPrivate()),
            "P-256")
        .forEach(
            (text, cause) ->
                assertThatIOException()
                    .isThrownBy(() -> KeyFiles.readPair(file(text)))
                    .withMessageContaining(cause)
                    .withMessageNotContaining(PRIVATE.substring(30, 50)));
  }

  @Test
  void collateralIsKnownByItsContentInAnyOrder() {
    Sample sample = IntelMachine.sample(Format.SGX_3);
    String joined =
        new String(Holder.pem("X509 CRL", sample.files().get("pck.crl")), UTF_8).strip()
            + new String(IntelMachine.SIGNER.pem(), UTF_8);
    Verdicts.accepted(
        sample.without("pck.crl").without("signer.der").with("a", joined.getBytes(UTF_8)).verify());
  }

  @Test
  void aTruncatedCollateralFileIsNamed() {
    Sample sample = IntelMachine.of(Format.SGX_3, machine -> {}).bundled();
    Map.of(
            "bundle.json", sample.files().get("bundle.json"),
            "signer.der", IntelMachine.SIGNER.der(),
            "signer.pem", IntelMachine.SIGNER.pem())
        .forEach(
            (name, content) ->
                Verdicts.refused(
                    sample.with(name, Arrays.copyOf(content, content.length / 2)).verifyLeniently(),
                    name + ": ",
                    "truncated"));
  }

  @Test
  void textBeforeABundleIsReportedAsAFaultInItsJson() {
    String bundle = new String(IntelMachine.of(Format.SGX_3, machine -> {}).bundle(), UTF_8);
    assertThatIOException()
        .isThrownBy(() -> Policy.builder().collateral("b", ("// SGX\n" + bundle).getBytes(UTF_8)))
        .withMessageContaining("not valid JSON at line 1");
  }

  @Test
  void aBundleCannotBringAPlatformKey() {
    String bundle = new String(IntelMachine.of(Format.SGX_3, machine -> {}).bundle(), UTF_8);
    String planted = "{\"pck_certificate_chain\":\"" + PUBLIC.replace("\n", "\\n") + "\",";
    assertThatIOException()
        .isThrownBy(
            () -> Policy.builder().collateral("b", (planted + bundle.substring(1)).getBytes(UTF_8)))
        .withMessageContaining("certificates in PEM");
  }
}
