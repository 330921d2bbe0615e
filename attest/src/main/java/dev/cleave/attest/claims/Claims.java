package dev.cleave.attest.claims;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.input.Text;
import dev.cleave.attest.trust.Findings;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Reads the lines of Cleave's claims. Each value has exactly one spelling. */
public final class Claims {
  public static final String BACKEND = "[a-z][a-z0-9-]{0,31}";
  public static final String PRODUCT = "[A-Za-z0-9][A-Za-z0-9._-]{0,63}";
  public static final String PURPOSE = "application|channel";

  private static final String HASH = "[0-9a-f]{64}";
  private static final String FIX = "Ask for new evidence, or update Cleave if that is newer.";
  private static final int MOST_VERSION = 65535;

  private final String text;
  private int position;

  private Claims(String text) {
    this.text = text;
  }

  static void read(Bytes claims, Findings found) throws Refusal {
    new Claims(new String(claims.toArray(), UTF_8)).into(found);
  }

  private void into(Findings found) throws Refusal {
    line("cleave-claims", "1", "1");
    found.backend = Optional.of(line("backend", BACKEND, "a word"));
    found.debug = line("debug", "true|false", "true or false").equals("true");
    found.measurement = line("measurement", HASH, "64 lower-case hex digits");
    found.signer = optional("signer", HASH, "64 lower-case hex digits");
    found.product = optional("product", PRODUCT, "a name");
    int version = Integer.parseInt(line("version", "0|[1-9][0-9]{0,4}", "a number"));
    if (version > MOST_VERSION) {
      throw new Refusal(
          "the claims have the version " + version + ", and the most is " + MOST_VERSION, FIX);
    }
    found.securityVersion = OptionalInt.of(version);
    found.purpose = Optional.of(line("purpose", PURPOSE, "application or channel"));
    found.data =
        optional("data", "(?:[0-9a-f]{2}){1,1024}+", "up to 1024 bytes in lower-case hex")
            .map(Bytes::ofHex)
            .orElse(Bytes.EMPTY);
    if (position < text.length()) {
      throw new Refusal("the claims go on after their data", FIX);
    }
    if (found.debug) {
      found.needs(Allowance.DEBUG, "the enclave was built for debugging, so it keeps no secrets");
    }
  }

  private Optional<String> optional(String name, String pattern, String wanted) throws Refusal {
    return Optional.of(line(name, "-|" + pattern, wanted + " or -"))
        .filter(value -> !value.equals("-"));
  }

  private String line(String name, String pattern, String wanted) throws Refusal {
    int end = text.indexOf('\n', position);
    if (end < 0) {
      throw new Refusal("the claims are truncated in or before the line \"" + name + "\"", FIX);
    }
    String line = text.substring(position, end);
    if (!Pattern.matches(name + " (?:" + pattern + ")", line)) {
      throw new Refusal(
          "the claims have the line %s where \"%s\" and then %s belong"
              .formatted(Text.quote(line), name, wanted),
          FIX);
    }
    position = end + 1;
    return line.substring(name.length() + 1);
  }
}
