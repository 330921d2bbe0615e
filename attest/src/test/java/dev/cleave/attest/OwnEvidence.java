package dev.cleave.attest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.KeyPair;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes Cleave's evidence, and TPM quotes that a key in this JVM signs. */
final class OwnEvidence {
  static final KeyPair PLATFORM = Holder.p256("platform");
  static final String MEASUREMENT = "ab".repeat(32);
  static final String SIGNER = "cd".repeat(32);
  static final String CLAIMS =
      """
      cleave-claims 1
      backend process
      debug false
      measurement %s
      signer %s
      product vault
      version 3
      purpose application
      data 5eed
      """
          .formatted(MEASUREMENT, SIGNER);

  private OwnEvidence() {}

  static Sample software(String claims) {
    byte[] signature = Holder.sign(PLATFORM, "SHA256withECDSA", claims.getBytes(UTF_8));
    return of("software", claims, PLATFORM.getPublic().getEncoded(), signature);
  }

  /** The key is also the sample's one file, platform.pem. */
  static Sample of(String kind, String claims, byte[] key, byte[]... proof) {
    Wire out = Wire.big().text("cleave-evidence 1\n").sized(4, kind.getBytes(UTF_8));
    out.sized(4, claims.getBytes(UTF_8)).sized(4, key);
    for (byte[] field : proof) {
      out.sized(4, field);
    }
    return new Sample(out.done(), Map.of("platform.pem", Holder.pem("PUBLIC KEY", key)), List.of());
  }

  /** A quote of SHA-256 PCR 0 with any digest. The files are key.pem and signature. */
  static Sample quote(byte[] extraData, byte[] pcrDigest) {
    Wire out = Wire.big().hex("ff5443478018").sized(2, new byte[34]);
    out.sized(2, extraData).zeros(25).number(4, 1).number(2, 0x0b).hex("03010000");
    byte[] quote = out.sized(2, pcrDigest).done();
    byte[] pair = Holder.sign(PLATFORM, "SHA256withECDSAinP1363Format", quote);
    Wire signature = Wire.big().number(2, 0x18).number(2, 0x0b);
    signature.sized(2, Arrays.copyOf(pair, 32)).sized(2, Arrays.copyOfRange(pair, 32, 64));
    byte[] key = Holder.pem("PUBLIC KEY", PLATFORM.getPublic().getEncoded());
    return new Sample(quote, Map.of("key.pem", key, "signature", signature.done()), List.of());
  }

  /** The value of a SHA-256 PCR that starts with this last byte and then measures one thing. */
  static byte[] extended(int start, String what) {
    return Wire.sha256(
        Wire.big().zeros(31).number(1, start).bytes(BootLog.digest("SHA-256", what)).done());
  }
}
