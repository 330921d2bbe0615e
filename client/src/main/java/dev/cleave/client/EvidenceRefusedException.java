package dev.cleave.client;

import dev.cleave.attest.Verdict;
import java.io.IOException;

/** The enclave's evidence did not pass the policy, and nothing was sent to it. */
public final class EvidenceRefusedException extends IOException {
  private static final long serialVersionUID = 1L;

  private final transient Verdict verdict;

  EvidenceRefusedException(Verdict verdict) {
    super("The enclave's evidence is refused: " + String.join(" ", verdict.reasons()));
    this.verdict = verdict;
  }

  public Verdict verdict() {
    return verdict;
  }
}
