package dev.cleave.cli;

import com.google.gson.GsonBuilder;
import dev.cleave.attest.Verdict;
import java.io.PrintStream;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints a verdict for people or as JSON. */
final class VerdictPrinter {
  private VerdictPrinter() {}

  /** Every member is always there, and is null where the evidence does not state it. */
  static void json(Verdict verdict, PrintStream out) {
    Map<String, @Nullable Object> members = facts(verdict);
    members.put("accepted", verdict.accepted());
    members.put("registers", verdict.registers());
    members.put("advisories", verdict.advisories());
    members.put("reasons", verdict.reasons());
    members.put("warnings", verdict.warnings());
    out.println(
        new GsonBuilder()
            .serializeNulls()
            .disableHtmlEscaping()
            .setPrettyPrinting()
            .create()
            .toJson(members));
  }

  /** The verdict and the facts go to {@code out}, and the reasons or warnings to {@code err}. */
  static void text(Verdict verdict, PrintStream out, PrintStream err) {
    out.println(verdict.accepted() ? "accepted" : "refused");
    Map<String, @Nullable Object> rows = facts(verdict);
    rows.putAll(verdict.registers());
    rows.put("advisories", String.join(" ", verdict.advisories()));
    rows.forEach(
        (name, value) -> {
          if (value != null && !value.toString().isEmpty()) {
            out.printf("  %-16s %s%n", name, value);
          }
        });
    verdict.reasons().forEach(reason -> err.println("error: " + reason));
    if (verdict.accepted()) {
      verdict.warnings().forEach(warning -> err.println("warning: " + warning));
    }
  }

  private static Map<String, @Nullable Object> facts(Verdict verdict) {
    boolean read = !verdict.measurement().isEmpty();
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.put("kind", verdict.kind());
    facts.put("measurement", read ? verdict.measurement() : null);
    facts.put("status", verdict.status());
    facts.put("backend", verdict.backend().orElse(null));
    facts.put("debug", verdict.backend().isPresent() ? verdict.debug() : null);
    facts.put("signer", verdict.signer().orElse(null));
    facts.put("product", verdict.product().orElse(null));
    facts.put("securityVersion", verdict.securityVersion().stream().boxed().findAny().orElse(null));
    facts.put("purpose", verdict.purpose().orElse(null));
    facts.put("data", read ? HexFormat.of().formatHex(verdict.data()) : null);
    facts.put("platformKey", verdict.platformKey().orElse(null));
    return facts;
  }
}
