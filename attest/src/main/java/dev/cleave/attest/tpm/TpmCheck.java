package dev.cleave.attest.tpm;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.util.stream.Collectors.joining;

import dev.cleave.attest.collateral.Collateral;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Cursor;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.trust.Findings;
import dev.cleave.attest.trust.Keys;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks a TPM quote's signature, and finds the PCR values behind its digest. */
public final class TpmCheck {
  private static final String SAME_BOOT =
      "Take the log and the quote from one boot, and quote only PCRs that the log explains.";

  /** A quote with all that belongs to it. The event log may be empty. */
  public record Parts(Bytes quote, Bytes signature, Bytes pcrValues, Bytes eventLog) {}

  private TpmCheck() {}

  public static boolean recognizes(Bytes evidence) {
    return evidence.hasAt(0, TpmQuote.MAGIC);
  }

  /** Checks a quote from Cleave's evidence, and returns its extra data. */
  public static Bytes checkEmbedded(Parts parts, PublicKey key, Findings found) throws Refusal {
    TpmQuote quote = TpmQuote.parse(parts.quote());
    TpmSignature signature = TpmSignature.parse(parts.signature());
    signer(parts.quote(), signature, List.of(key));
    Cursor in = new Cursor("the list of PCR values", parts.pcrValues(), BIG_ENDIAN);
    List<Bytes> values = new ArrayList<>();
    for (Pcr pcr : quote.selection()) {
      values.add(in.take(pcr.bank().bytes(), pcr.toString()));
    }
    in.end();
    if (!prove(quote, signature, values, found)) {
      throw new Refusal("the PCR values are not those that were quoted", "Ask for new evidence.");
    }
    if (parts.eventLog().length() > 0) {
      EventLog log = EventLog.replay(parts.eventLog());
      for (int i = 0; i < values.size(); i++) {
        Pcr pcr = quote.selection().get(i);
        if (!log.value(pcr).orElse(pcr.untouched()).equals(values.get(i))) {
          throw new Refusal("the event log does not replay to the quoted PCR " + pcr, SAME_BOOT);
        }
      }
    }
    return quote.extraData();
  }

  /**
   * Checks a quote whose signature, key and log are collateral. It holds only a digest of the PCRs,
   * so their values come from the log, or else from {@code expected}, and the digest proves them.
   */
  public static void checkPlain(
      Bytes evidence, Collateral collateral, Map<String, Bytes> expected, Findings found)
      throws Refusal {
    found.kind = "tpm";
    TpmQuote quote = TpmQuote.parse(evidence);
    found.measurement = quote.pcrDigest().hex();
    found.data = quote.extraData();
    List<Collateral.QuoteSignature> signatures = collateral.all(Collateral.QuoteSignature.class);
    List<Collateral.Log> logs = collateral.all(Collateral.Log.class);
    if (signatures.size() != 1 || logs.size() > 1 || collateral.keys().isEmpty()) {
      throw new Refusal(
          "the TPM quote came with %d signatures, %d public keys and %d event logs"
              .formatted(signatures.size(), collateral.keys().size(), logs.size()),
          "Give as collateral its one signature, the attestation key in PEM, and at most one log.");
    }
    TpmSignature signature = TpmSignature.parse(signatures.get(0).value());
    found.platformKey =
        Optional.of(Keys.fingerprint(signer(evidence, signature, collateral.keys())));
    if (expected.isEmpty()) {
      found.warnings.add(
          "the quote covers the PCRs [%s], and its digest does not tell which. Set pcrs in a policy."
              .formatted(quote.selection().stream().map(Pcr::toString).collect(joining(" "))));
    }
    if (!logs.isEmpty()) {
      EventLog log = EventLog.replay(logs.get(0).value());
      if (!prove(quote, signature, values(quote, Optional.of(log), expected), found)) {
        throw new Refusal("the event log does not replay to the quoted PCR digest", SAME_BOOT);
      }
    } else if (expected.isEmpty()) {
      // A digest that nothing explains could be any bytes, such as a TDX guest's measurement.
      throw new Refusal(
          "nothing gives the values of the quoted PCRs",
          "Give the event log as collateral, or set pcrs in a policy.");
    } else if (!prove(quote, signature, values(quote, Optional.empty(), expected), found)) {
      throw new Refusal(
          "the quoted PCR digest is not that of the policy's pcrs",
          "Check what was booted. Without an event log, the policy must give every quoted PCR.");
    }
  }

  private static List<Bytes> values(
      TpmQuote quote, Optional<EventLog> log, Map<String, Bytes> expected) throws Refusal {
    List<Bytes> values = new ArrayList<>();
    for (Pcr pcr : quote.selection()) {
      Bytes otherwise = expected.getOrDefault(pcr.toString(), pcr.untouched());
      values.add(log.isPresent() ? log.get().value(pcr).orElse(otherwise) : otherwise);
    }
    return values;
  }

  private static PublicKey signer(Bytes quote, TpmSignature signature, List<PublicKey> keys)
      throws Refusal {
    return keys.stream()
        .filter(key -> signature.holds(key, quote))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "the TPM quote's signature does not hold under the attestation key",
                    "Check that the quote, signature and key belong together, and that an RSA key"
                        + " has at least 2048 bits."));
  }

  /** Records the values as the PCRs' if they are what the TPM hashed. */
  private static boolean prove(
      TpmQuote quote, TpmSignature signature, List<Bytes> values, Findings found) {
    if (!Bytes.join(values).digest(signature.digest().hash).equals(quote.pcrDigest())) {
      return false;
    }
    for (int i = 0; i < values.size(); i++) {
      Pcr pcr = quote.selection().get(i);
      found.registers.put(pcr.toString(), values.get(i));
      if (pcr.bank() == Bank.SHA1) {
        found.warnings.add("the quote covers SHA-1 PCRs, whose events can be made to collide.");
      }
    }
    return true;
  }
}
