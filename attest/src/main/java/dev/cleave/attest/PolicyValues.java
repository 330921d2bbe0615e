package dev.cleave.attest;

import dev.cleave.attest.claims.Claims;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Text;
import dev.cleave.attest.tpm.Bank;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Checks and normalizes what a policy is given. Each method throws an {@link
 * IllegalArgumentException} with the cause and the fix.
 */
final class PolicyValues {
  private static final List<String> SNP_PARTS =
      List.of("fmc", "bootloader", "tee", "snp", "microcode");

  private PolicyValues() {}

  static String measurement(String text) {
    return matching(
        digits(text),
        "(?:[0-9a-f]{32}){2,4}",
        "a measurement",
        "Give all of its 64, 96 or 128 hex digits.");
  }

  static String fingerprint(String text) {
    return matching(
        lower(text).replaceFirst("^sha256:", ""),
        "[0-9a-f]{64}",
        "a key's fingerprint",
        "Write sha256: and 64 hex digits.");
  }

  static String product(String text) {
    return matching(
        text,
        Claims.PRODUCT,
        "a product's name",
        "Use up to 64 letters, digits, dots, hyphens and underscores, with a letter or digit"
            + " first.");
  }

  static String backend(String text) {
    return matching(text, Claims.BACKEND, "a back end", "Name one such as process, vm or sgx.");
  }

  static String purpose(String text) {
    return matching(text, Claims.PURPOSE, "a purpose", "Name application or channel.");
  }

  static Bank bank(String text) {
    return Bank.named(text)
        .orElseThrow(() -> wrong(text, "a PCR bank", "Name sha1, sha256, sha384 or sha512."));
  }

  static String snpPart(String text) {
    return matching(
        text,
        String.join("|", SNP_PARTS),
        "a part of an SEV-SNP TCB",
        "Name one of " + String.join(", ", SNP_PARTS) + ".");
  }

  static Bytes register(String text, int length) {
    return Bytes.ofHex(
        matching(
            digits(text),
            "[0-9a-f]{" + 2 * length + "}",
            "a value of this register",
            "Give " + 2 * length + " hex digits."));
  }

  static int upTo(int most, long number, String what) {
    if (number < 0 || number > most) {
      throw wrong(Long.toString(number), what, "Give a whole number from 0 to " + most + ".");
    }
    return (int) number;
  }

  private static String digits(String hex) {
    return lower(hex).replaceFirst("^0x", "");
  }

  private static String lower(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }

  private static String matching(String text, String pattern, String what, String fix) {
    if (!Pattern.matches(pattern, text)) {
      throw wrong(text, what, fix);
    }
    return text;
  }

  private static IllegalArgumentException wrong(String text, String what, String fix) {
    return new IllegalArgumentException(Text.quote(text) + " is not " + what + ". " + fix);
  }
}
