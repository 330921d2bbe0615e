package dev.cleave.attest.claims;

import dev.cleave.attest.amd.CertificateTable;
import dev.cleave.attest.amd.SnpCheck;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Cursor;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.intel.DcapCheck;
import dev.cleave.attest.trust.Chains;
import dev.cleave.attest.trust.Findings;
import dev.cleave.attest.trust.Roots;
import dev.cleave.attest.trust.Vendors;
import java.util.Set;

/**
 * Checks Cleave's evidence around a processor's quote. Any code can write any claims, so who the
 * enclave is comes from the quote alone. The claims add only the purpose, data and debug flag.
 */
final class HardwareCheck {
  static final Set<String> KINDS = Set.of("sgx", "snp", "tdx");

  private static final String AGAIN = "Ask for new evidence, and copy it as binary.";

  private HardwareCheck() {}

  /** Reads what follows the kind. */
  static void check(String kind, Cursor in, Vendors vendors, Findings found) throws Refusal {
    Bytes claims = in.sized32("claims");
    Bytes quote = in.sized32("quote");
    Bytes certificates = in.sized32("certificates");
    in.end();
    Findings claimed = new Findings();
    Claims.read(claims, claimed);

    if (kind.equals("snp") && SnpCheck.recognizes(quote)) {
      Chains chains = vendors.chains(Roots.amd());
      SnpCheck.check(quote, chains.with(CertificateTable.read(certificates)), found);
    } else if (!kind.equals("snp") && DcapCheck.recognizes(quote) && certificates.length() == 0) {
      DcapCheck.check(quote, vendors.chains(Roots.intel()), found);
    } else {
      throw notOfKind(kind);
    }
    if (!found.kind.equals(kind)) {
      throw notOfKind(kind);
    }
    if (!found.data.equals(claims.digest("SHA-512"))) {
      throw new Refusal("the hardware's quote was not made for these claims", AGAIN);
    }
    found.purpose = claimed.purpose;
    found.data = claimed.data;
    found.dataIsPadded = false;
    found.debug |= claimed.debug;
    found.concerns.addAll(claimed.concerns);
  }

  private static Refusal notOfKind(String kind) {
    return new Refusal("the evidence does not hold what its kind, " + kind + ", has", AGAIN);
  }
}
