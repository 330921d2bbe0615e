package dev.cleave.partition.config;

import dev.cleave.attest.KeyFiles;
import dev.cleave.boundary.Grants;
import dev.cleave.partition.diagnostic.Diagnostics;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The tables {@code [remote]}, {@code [sealing]} and {@code [protected]}: who may reach the enclave
 * from afar, and what guards its root key and its folders.
 *
 * @param clients the fingerprints of the keys that may call remote entries, in hex and sorted
 * @param provisioners those of the keys that may send secrets
 */
public record Custody(
    List<String> clients,
    List<String> provisioners,
    List<Setting> entries,
    boolean tpm,
    Protection folders) {
  public static final String FINGERPRINT = "sha256:";

  /** Key files are named from the folder of {@code file}. */
  static Custody read(TomlKeys keys, Path file, Grants grants, Diagnostics diagnostics) {
    TomlKeys remote = keys.table("remote");
    TomlKeys sealing = keys.table("sealing");
    Custody custody =
        new Custody(
            fingerprints(remote.list("clients", "client.pub"), file, diagnostics),
            fingerprints(remote.list("provisioners", "owner.pub"), file, diagnostics),
            remote.list("entries", "com.acme.Signer#sign"),
            sealing.parsed("root", "tpm", "file or tpm", Custody::isTpm).orElse(false),
            Protection.read(keys, grants, diagnostics));
    remote.refuseUnknownKeys();
    sealing.refuseUnknownKeys();
    return custody;
  }

  private static boolean isTpm(String root) {
    return switch (root.toLowerCase(Locale.ROOT)) {
      case "tpm" -> true;
      case "file" -> false;
      default -> throw new IllegalArgumentException(root);
    };
  }

  private static List<String> fingerprints(List<Setting> keys, Path file, Diagnostics diagnostics) {
    SortedSet<String> found = new TreeSet<>();
    for (Setting key : keys) {
      String lower = key.value().toLowerCase(Locale.ROOT);
      try {
        if (lower.matches(FINGERPRINT + "[0-9a-f]{64}")) {
          found.add(lower.substring(FINGERPRINT.length()));
        } else if (lower.startsWith(FINGERPRINT) || lower.matches("[0-9a-f]{64}")) {
          throw new IOException("a fingerprint is " + FINGERPRINT + " and 64 hex digits.");
        } else {
          PublicKey read = KeyFiles.readPublic(file.resolveSibling(key.value()));
          if (!read.getAlgorithm().equals("EC")) {
            throw new IOException(
                "a client's key is on P-256, and this is " + read.getAlgorithm() + ".");
          }
          found.add(KeyFiles.fingerprint(read));
        }
      } catch (IOException | InvalidPathException e) {
        diagnostics.error(
            key.place(),
            "this key cannot be used: " + String.valueOf(e.getMessage()).replaceFirst("\\.$", ""),
            "Name the .pub file that cleave keygen wrote, or the fingerprint that it printed.");
      }
    }
    return List.copyOf(found);
  }
}
