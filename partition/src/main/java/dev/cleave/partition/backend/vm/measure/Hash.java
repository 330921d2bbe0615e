package dev.cleave.partition.backend.vm.measure;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The hash of a kind of measurement register. */
enum Hash {
  SHA256("SHA-256"),
  SHA384("SHA-384");

  private final String algorithm;

  Hash(String algorithm) {
    this.algorithm = algorithm;
  }

  MessageDigest start() {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this JDK lacks " + algorithm, e);
    }
  }

  byte[] of(byte[] bytes) {
    return start().digest(bytes);
  }

  /** In hex, what a register that starts as zeros holds once it is extended with each digest. */
  String extended(byte[]... digests) {
    MessageDigest hash = start();
    byte[] register = new byte[hash.getDigestLength()];
    for (byte[] digest : digests) {
      hash.update(register);
      register = hash.digest(digest);
    }
    return HexFormat.of().formatHex(register);
  }
}
