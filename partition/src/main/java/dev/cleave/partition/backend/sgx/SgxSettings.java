package dev.cleave.partition.backend.sgx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.internal.platform.Crypto;
import dev.cleave.internal.platform.Identity;
import dev.cleave.partition.config.TomlKeys;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The table {@code [sgx]} of {@code cleave.toml}. {@code docs/sgx.md} describes each key.
 *
 * @param version the security version for sealing
 * @param isvsvn the one that the processor enforces and quotes. Gramine gives no key of an earlier
 *     one, so raising it loses what was sealed
 * @param libc a folder whose libraries take the place of this machine's
 */
record SgxSettings(
    Optional<Path> key,
    Optional<String> product,
    int version,
    int isvsvn,
    boolean serial,
    Optional<Path> libc) {
  static final SgxSettings DEFAULT =
      new SgxSettings(Optional.empty(), Optional.empty(), 0, 0, false, Optional.empty());

  static SgxSettings read(TomlKeys table) {
    return new SgxSettings(
        table.path("key", "enclave-key.pem"),
        table.parsed("product", "vault", Identity.NAME_RULE, SgxSettings::productName),
        table.count("security-version", 0, Identity.MAX_VERSION),
        table.count("isvsvn", 0, Identity.MAX_VERSION),
        table
            .parsed("transport", "serial", "shared or serial", SgxSettings::isSerial)
            .orElse(false),
        table.path("libc", "/usr/lib/x86_64-linux-gnu/gramine/runtime/glibc"));
  }

  /** ISVPRODID. The processor gives each keys of its own. */
  int productNumber() {
    return product
        .map(name -> (int) ByteBuffer.wrap(Crypto.sha256(name.getBytes(UTF_8))).getChar())
        .orElse(0);
  }

  private static String productName(String name) {
    if (!Identity.isName(name)) {
      throw new IllegalArgumentException(name);
    }
    return name;
  }

  private static boolean isSerial(String transport) {
    return switch (transport) {
      case "serial" -> true;
      case "shared" -> false;
      default -> throw new IllegalArgumentException(transport);
    };
  }
}
