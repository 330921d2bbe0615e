package dev.cleave.attest.intel;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.trust.Findings;
import java.util.Optional;
import java.util.OptionalInt;

/** The layout of an SGX report's body, for the user's enclave and the quoting enclave alike. */
record EnclaveReport(Bytes bytes) implements Quote.Body {
  static final int BYTES = 384;

  private static final int DEBUG = 1 << 1;

  Bytes miscSelect() {
    return bytes.slice(16, 4);
  }

  Bytes attributes() {
    return bytes.slice(48, 16);
  }

  Bytes mrSigner() {
    return bytes.slice(128, 32);
  }

  int isvProdId() {
    return (int) bytes.littleEndian(256, 2);
  }

  int isvSvn() {
    return (int) bytes.littleEndian(258, 2);
  }

  Bytes reportData() {
    return bytes.slice(320, 64);
  }

  @Override
  public void describe(Findings found) {
    found.backend = Optional.of("sgx");
    found.measurement = bytes.slice(64, 32).hex();
    found.signer = Optional.of(mrSigner().hex());
    found.product = Optional.of(Integer.toString(isvProdId()));
    found.securityVersion = OptionalInt.of(isvSvn());
    found.data = reportData();
    found.debug = (attributes().at(0) & DEBUG) != 0;
    if (found.debug) {
      found.needs(Allowance.DEBUG, "this is a debug enclave, whose memory the host can read");
    }
  }
}
