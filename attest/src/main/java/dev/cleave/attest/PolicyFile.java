package dev.cleave.attest;

import static java.util.Objects.requireNonNull;

import dev.cleave.attest.input.InputFiles;
import dev.cleave.attest.input.Text;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Reads a policy from TOML. It stops at the first mistake, and names its line. */
final class PolicyFile {
  private static final String KEYS =
      "measurements, signers, product, min-security-version, backends, platform-keys, collateral,"
          + " roots, allow, pcrs, rtmrs and min-snp-tcb";

  /** A key with its value. */
  private record Entry(String key, Object value, int line) {}

  private interface Step<T> {
    void take(T value) throws IOException;
  }

  private final Path file;
  private final Policy.Builder policy = Policy.builder();

  /** The line being read, which is the place of any mistake. */
  private int line = 1;

  private PolicyFile(Path file) {
    this.file = file;
  }

  static Policy read(Path file) throws IOException {
    String text = InputFiles.read(file, Text::decode);
    PolicyFile reader = new PolicyFile(file);
    try {
      reader.each(reader.parse(text), reader::apply);
    } catch (InvalidPathException e) {
      throw reader.failure(Text.quote(e.getInput()) + " is not a path. Correct it.", e);
    } catch (IllegalArgumentException | IOException e) {
      throw reader.failure(String.valueOf(e.getMessage()), e);
    }
    return reader.policy.build();
  }

  private IOException failure(String message, Exception cause) {
    return new IOException(Text.escape(file + ":" + line + ": " + message), cause);
  }

  private TomlTable parse(String text) {
    TomlParseResult toml = Toml.parse(String.join("\n", text.lines().toList()));
    if (toml.hasErrors()) {
      TomlParseError first = toml.errors().get(0);
      line = first.position().line();
      throw new IllegalArgumentException(
          "this is not valid TOML: %s. Write each key once, with text in straight quotes."
              .formatted(first.getMessage()));
    }
    if (toml.isEmpty()) {
      throw new IllegalArgumentException("the policy is empty. Its keys are " + KEYS + ".");
    }
    return toml;
  }

  private void apply(Entry entry) throws IOException {
    switch (entry.key()) {
      case "measurements" -> choices(entry, policy::measurement);
      case "signers" ->
          keys(entry, policy::signer, path -> policy.signer(KeyFiles.readPublic(path)));
      case "product" -> policy.product(text(entry));
      case "min-security-version" -> policy.minSecurityVersion(number(entry));
      case "backends" -> choices(entry, policy::backend);
      case "platform-keys" ->
          keys(entry, policy::platformKey, path -> policy.platformKey(KeyFiles.readPublic(path)));
      case "collateral" -> list(entry, path -> policy.collateral(file.resolveSibling(path)));
      case "roots" -> choices(entry, path -> policy.root(file.resolveSibling(path)));
      case "allow" -> list(entry, name -> policy.allow(Allowance.named(name)));
      case "pcrs" -> each(table(entry, "[pcrs.sha256]"), this::bank);
      case "rtmrs" -> each(table(entry, "[rtmrs]"), rtmr -> policy.rtmr(index(rtmr), text(rtmr)));
      case "min-snp-tcb" ->
          each(
              table(entry, "[min-snp-tcb]"),
              part -> policy.minSnpTcb(PolicyValues.snpPart(part.key()), number(part)));
      default ->
          throw new IllegalArgumentException(
              "there is no key " + Text.quote(entry.key()) + ". The keys are " + KEYS + ".");
    }
  }

  private void bank(Entry bank) throws IOException {
    each(table(bank, "[pcrs.sha256]"), pcr -> policy.pcr(bank.key(), index(pcr), text(pcr)));
  }

  private void each(TomlTable table, Step<Entry> step) throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (String key : table.keySet()) {
      List<String> path = List.of(key);
      entries.add(
          new Entry(key, requireNonNull(table.get(path)), lineOf(table.inputPositionOf(path))));
    }
    entries.sort((a, b) -> Integer.compare(a.line(), b.line()));
    for (Entry entry : entries) {
      line = entry.line();
      step.take(entry);
    }
  }

  private void keys(Entry entry, Step<String> byFingerprint, Step<Path> byFile) throws IOException {
    choices(
        entry,
        key -> {
          if (key.toLowerCase(Locale.ROOT).startsWith("sha256:")) {
            byFingerprint.take(key);
          } else if (key.matches("\\p{XDigit}{64}")) {
            throw new IllegalArgumentException(
                Text.quote(key) + " looks like a fingerprint. Write sha256: before it.");
          } else {
            byFile.take(file.resolveSibling(key));
          }
        });
  }

  /** An empty list of choices reads as "none will do", and would act as "any will do". */
  private void choices(Entry entry, Step<String> step) throws IOException {
    if (entry.value() instanceof TomlArray array && array.isEmpty()) {
      throw new IllegalArgumentException(entry.key() + " is empty. Fill it, or remove the key.");
    }
    list(entry, step);
  }

  private void list(Entry entry, Step<String> step) throws IOException {
    if (!(entry.value() instanceof TomlArray array
        && array.toList().stream().allMatch(String.class::isInstance))) {
      throw wrong(entry, "a list of strings", entry.key() + " = [\"...\"]");
    }
    for (int i = 0; i < array.size(); i++) {
      line = lineOf(array.inputPositionOf(i));
      step.take(array.getString(i).strip());
    }
  }

  private int lineOf(@Nullable TomlPosition position) {
    return position == null ? line : position.line();
  }

  private static TomlTable table(Entry entry, String header) {
    if (entry.value() instanceof TomlTable table && !table.isEmpty()) {
      return table;
    }
    throw wrong(entry, "a table with at least one key", header + " with its keys below");
  }

  private static String text(Entry entry) {
    if (entry.value() instanceof String text) {
      return text.strip();
    }
    throw wrong(entry, "a string", "the value in quotes");
  }

  private static long number(Entry entry) {
    if (entry.value() instanceof Long number) {
      return number;
    }
    throw wrong(entry, "a whole number", entry.key() + " = 3, without quotes");
  }

  private static int index(Entry entry) {
    if (entry.key().matches("0|[1-9][0-9]{0,3}")) {
      return Integer.parseInt(entry.key());
    }
    throw wrong(entry, "a register's index", "0 = \"HEX\", and other keys above the first table");
  }

  private static IllegalArgumentException wrong(Entry entry, String wanted, String example) {
    return new IllegalArgumentException(
        Text.quote(entry.key()) + " must be " + wanted + ". Write " + example + ".");
  }
}
