package dev.cleave.internal.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Where a platform keeps its files. A file appears whole and durably, or not at all. */
public interface Shelf {
  /** Returns null if there is no such file. */
  byte @Nullable [] read(String name) throws IOException;

  /** Writes a file unless there is one, and returns what it holds. Enclaves may start together. */
  byte[] create(String name, byte[] bytes) throws IOException;

  void replace(String name, byte[] bytes) throws IOException;

  void delete(String name) throws IOException;

  /** Where an administrator finds a file. */
  String place(String name);

  /** For a root's file, which is never replaced. */
  default IOException damaged(String name, Exception cause) {
    return new IOException(
        place(name)
            + " is damaged, or from a later Cleave. Restore it from a backup: nothing that was"
            + " sealed opens without it.",
        cause);
  }

  /** Writes a public key as PEM, for the administrator to give to verifiers. */
  default void publish(String name, byte[] key) throws IOException {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(key);
    byte[] pem =
        ("-----BEGIN PUBLIC KEY-----\n" + body + "\n-----END PUBLIC KEY-----\n").getBytes(UTF_8);
    if (!Arrays.equals(read(name), pem)) {
      replace(name, pem);
    }
  }
}
