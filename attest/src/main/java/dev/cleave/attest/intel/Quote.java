package dev.cleave.attest.intel;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.cleave.attest.collateral.Collateral;
import dev.cleave.attest.collateral.CollateralReader;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Cursor;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.input.Text;
import dev.cleave.attest.trust.Findings;
import java.util.List;

/**
 * A DCAP quote of version 3, 4 or 5, taken apart and not yet believed.
 *
 * @param signed the header and the body, as the attestation key signed them
 */
record Quote(Body body, Bytes signed, Bytes signature, Bytes attestationKey, Endorsement qe) {
  private static final int ECDSA_P256 = 2;
  private static final long SGX = 0;
  private static final long TDX = 0x81;
  private static final Bytes INTEL = Bytes.ofHex("939a7233f79c4ca9940a0db3957f0607");
  private static final int PCK_CHAIN = 5;
  private static final int QE_REPORT = 6;
  private static final int MOST_CERTIFICATES = 8;
  private static final String FIX = "Give a quote from Intel's DCAP quoting enclave.";

  /** What the quote is about. */
  sealed interface Body permits EnclaveReport, TdReport {
    void describe(Findings found) throws Refusal;
  }

  /** The quoting enclave's report on the attestation key, signed by the platform's PCK. */
  record Endorsement(
      EnclaveReport report, Bytes signature, Bytes authData, Collateral certificates) {}

  /** Records the kind and the body in {@code found} as soon as they are read. */
  static Quote parse(Bytes bytes, Findings found) throws Refusal {
    Cursor in = new Cursor("the quote", bytes, LITTLE_ENDIAN);
    int version = in.u16("version");
    boolean tdx = header(in, version, found);
    Body body = body(in, version, tdx);
    body.describe(found);
    Bytes signed = in.consumed();
    Cursor proof = inner(in, "signature data");
    // Drivers return a buffer of fixed size.
    if (!in.take(in.remaining(), "padding").isZero()) {
      throw new Refusal("the quote has bytes other than zeros after its end", "Remove them.");
    }
    Bytes signature = proof.take(64, "signature");
    Bytes key = proof.take(64, "attestation key");
    return new Quote(body, signed, signature, key, endorsement(version == 3 ? proof : open(proof)));
  }

  /** Returns whether the quote is of a TDX guest. */
  private static boolean header(Cursor in, int version, Findings found) throws Refusal {
    int keyType = in.u16("key type");
    long tee = in.u32("TEE type");
    if (tee != SGX && (tee != TDX || version == 3)) {
      throw new Refusal(
          "a quote of version %d cannot have the TEE type 0x%x".formatted(version, tee), FIX);
    }
    found.kind = tee == TDX ? "tdx" : "sgx";
    if (keyType != ECDSA_P256) {
      throw new Refusal("the quote's key has the type " + keyType + ", not ECDSA on P-256", FIX);
    }
    in.take(4, "header");
    if (!in.take(INTEL.length(), "vendor").equals(INTEL)) {
      throw new Refusal("the quote's vendor is not Intel", FIX);
    }
    in.take(20, "user data");
    return tee == TDX;
  }

  private static Body body(Cursor in, int version, boolean tdx) throws Refusal {
    Bytes body;
    if (version < 5) {
      body = in.take(tdx ? TdReport.BYTES_1_0 : EnclaveReport.BYTES, "body");
    } else {
      int type = in.u16("body type");
      body = in.sized32("body");
      boolean known =
          switch (type) {
            case 1 -> !tdx && body.length() == EnclaveReport.BYTES;
            case 2 -> tdx && body.length() == TdReport.BYTES_1_0;
            case 3 -> tdx && body.length() == TdReport.BYTES_1_5;
            default -> false;
          };
      if (!known) {
        throw new Refusal(
            "the quote has a body of type %d and %d bytes, which is not supported"
                .formatted(type, body.length()),
            "Give a quote with an SGX, TDX 1.0 or TDX 1.5 body.");
      }
    }
    return tdx ? new TdReport(body) : new EnclaveReport(body);
  }

  /** From version 4 on, the endorsement is wrapped as certification data of its own type. */
  private static Cursor open(Cursor proof) throws Refusal {
    int type = proof.u16("certification type");
    if (type != QE_REPORT) {
      throw new Refusal("the quote's certification has the type " + type + ", not 6", FIX);
    }
    Cursor inner = inner(proof, "certification data");
    proof.end();
    return inner;
  }

  private static Endorsement endorsement(Cursor in) throws Refusal {
    EnclaveReport report = new EnclaveReport(in.take(EnclaveReport.BYTES, "QE report"));
    Bytes signature = in.take(64, "QE report's signature");
    Bytes authData = in.sized16("QE authentication data");
    int type = in.u16("certification type");
    Bytes data = in.sized32("certification data");
    in.end();
    if (type < 1 || type > PCK_CHAIN) {
      throw new Refusal("the quote's PCK certification has the unknown type " + type, FIX);
    }
    // The lower types only identify the platform, whose certificate then comes as collateral.
    return new Endorsement(
        report, signature, authData, type == PCK_CHAIN ? certificates(data) : Collateral.NONE);
  }

  private static Collateral certificates(Bytes pem) throws Refusal {
    List<Collateral.Item> items = CollateralReader.readPem(Text.decode(pem)).items();
    if (items.size() > MOST_CERTIFICATES
        || !items.stream().allMatch(Collateral.Certificate.class::isInstance)) {
      throw new Refusal("the quote holds more than a PCK certificate's chain", FIX);
    }
    return new Collateral(items);
  }

  private static Cursor inner(Cursor in, String field) throws Refusal {
    return new Cursor("the quote's " + field, in.sized32(field), LITTLE_ENDIAN);
  }
}
