package dev.cleave.attest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;

/** Writes a crypto-agile event log with SHA-256 and SHA-384 digests, as firmware does. */
final class BootLog {
  private static final int NO_ACTION = 3;
  private static final int ACTION = 5;

  private final Wire out = Wire.little();

  BootLog() {
    Wire header = Wire.little().text("Spec ID Event03\0").number(4, 0).hex("00020002").number(4, 2);
    header.number(2, 0x0b).number(2, 32).number(2, 0x0c).number(2, 48).zeros(1);
    out.number(4, 0).number(4, NO_ACTION).zeros(20).sized(4, header.done());
  }

  BootLog measure(int pcr, String what) {
    return event(pcr, ACTION, digest("SHA-256", what), digest("SHA-384", what), what);
  }

  /** Adds an event that extends nothing. */
  BootLog note(String what) {
    return event(0, NO_ACTION, new byte[32], new byte[48], what);
  }

  byte[] done() {
    return out.done();
  }

  static byte[] digest(String algorithm, String what) {
    return Unchecked.get(() -> MessageDigest.getInstance(algorithm).digest(what.getBytes(UTF_8)));
  }

  private BootLog event(int pcr, int type, byte[] sha256, byte[] sha384, String what) {
    out.number(4, pcr).number(4, type).number(4, 2);
    out.number(2, 0x0b).bytes(sha256).number(2, 0x0c).bytes(sha384);
    out.sized(4, what.getBytes(UTF_8));
    return this;
  }
}
