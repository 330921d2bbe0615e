package dev.cleave.shield.internal.job;

import dev.cleave.internal.Packet;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.shield.internal.format.Gcm;
import javax.crypto.Mac;

/** The keys of the shuffle into one step of a job. */
final class ShuffleKeys {
  private final byte[] secret;

  ShuffleKeys(Job job, int step) {
    secret = job.shuffleSecret(step);
  }

  /** Equal keys get equal hashes in every task. */
  Mac grouping() {
    return Crypto.hmac(Crypto.expand(secret, new Packet().text("group").toBytes()));
  }

  /** Each attempt at a task has a key of its own, so a retry repeats no nonce. */
  Gcm of(byte[] attempt) {
    return new Gcm(Crypto.expand(secret, new Packet().text("attempt").bytes(attempt).toBytes()));
  }
}
