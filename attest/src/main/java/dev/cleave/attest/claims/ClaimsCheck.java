package dev.cleave.attest.claims;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Cursor;
import dev.cleave.attest.input.Der;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.input.Text;
import dev.cleave.attest.tpm.TpmCheck;
import dev.cleave.attest.trust.Findings;
import dev.cleave.attest.trust.Keys;
import dev.cleave.attest.trust.Signatures;
import dev.cleave.attest.trust.Vendors;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.util.Optional;

/** Checks that the key in Cleave's evidence signed its claims. The policy then judges that key. */
public final class ClaimsCheck {
  private static final Bytes NAME = Text.ascii("cleave-evidence ");
  private static final Bytes HEADER = NAME.plus(Text.ascii("1\n"));
  private static final String AGAIN = "Ask for new evidence, and copy it as binary.";

  private ClaimsCheck() {}

  public static boolean recognizes(Bytes evidence) {
    return evidence.hasAt(0, NAME);
  }

  public static void check(Bytes evidence, Vendors vendors, Findings found) throws Refusal {
    Cursor in = new Cursor("the evidence", evidence, BIG_ENDIAN);
    Bytes header = in.take(HEADER.length(), "first line");
    if (!header.equals(HEADER)) {
      throw new Refusal(
          "the evidence starts with " + Text.quote(text(header)) + ", which is not format 1",
          "Copy it as binary, or update Cleave if the evidence is newer.");
    }
    String kind = text(in.sized32("kind"));
    if (HardwareCheck.KINDS.contains(kind)) {
      found.kind = kind;
      HardwareCheck.check(kind, in, vendors, found);
      return;
    }
    if (!kind.equals("software") && !kind.equals("tpm")) {
      throw new Refusal(
          "the evidence has the unknown kind " + Text.quote(kind), "Update Cleave to verify it.");
    }
    found.kind = kind;
    found.needs(
        Allowance.SOFTWARE,
        "this is software evidence: the measurement is a claim that root on that machine can"
            + " forge");
    Bytes claims = in.sized32("claims");
    Claims.read(claims, found);
    PublicKey key = key(in.sized32("public key"));
    if (kind.equals("software")) {
      software(in, claims, key);
    } else {
      tpm(in, claims, key, found);
    }
    found.platformKey = Optional.of(Keys.fingerprint(key));
  }

  private static void software(Cursor in, Bytes claims, PublicKey key) throws Refusal {
    Bytes signature = in.sized32("signature");
    in.end();
    if (!(key instanceof ECPublicKey ec && Keys.isP256(key))) {
      throw new Refusal("the platform's key is not on the curve P-256", AGAIN);
    }
    if (!Signatures.ecdsaDer(ec, claims, signature)) {
      throw new Refusal("the signature of the claims does not hold", AGAIN);
    }
  }

  private static void tpm(Cursor in, Bytes claims, PublicKey key, Findings found) throws Refusal {
    TpmCheck.Parts parts =
        new TpmCheck.Parts(
            in.sized32("quote"),
            in.sized32("signature"),
            in.sized32("PCR values"),
            in.sized32("event log"));
    in.end();
    if (!TpmCheck.checkEmbedded(parts, key, found).equals(claims.digest("SHA-256"))) {
      throw new Refusal("the TPM's quote was not made for these claims", AGAIN);
    }
  }

  private static PublicKey key(Bytes der) throws Refusal {
    return Der.publicKey(der)
        .filter(key -> Bytes.of(key.getEncoded()).equals(der))
        .orElseThrow(() -> new Refusal("the key in the evidence is not EC or RSA in DER", AGAIN));
  }

  private static String text(Bytes bytes) {
    return new String(bytes.toArray(), UTF_8);
  }
}
