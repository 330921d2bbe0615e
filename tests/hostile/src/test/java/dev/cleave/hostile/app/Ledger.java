package dev.cleave.hostile.app;

import dev.cleave.Trusted;

/** A trusted class whose handles must not pass for a vault's. */
@Trusted
public final class Ledger {
  public int balance() {
    return 7;
  }
}
