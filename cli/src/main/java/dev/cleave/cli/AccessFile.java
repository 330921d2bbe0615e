package dev.cleave.cli;

import java.util.ArrayList;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import java.time.Duration;
import dev.cleave.internal.Durations;
import java.util.List;
import java.util.regex.Matcher;
import java.util.Optional;
import java.nio.file.Path;
import java.util.regex.Pattern;
import dev.cleave.service.Rule;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.config.TomlKeys;

/** Reads the rules of {@code cleave serve --access}. */
final class AccessFile {
  private static final Pattern RATE = Pattern.compile("([1-9]\\d{0,8}) ?/ ?([smh])");
  private static final int MOST_BURST = 1_000_000;

  private record Rate(long calls, Duration per) {
    static Rate parse(String text) {
      Matcher parts = RATE.matcher(text);
      if (!parts.matches()) {
        throw new IllegalArgumentException(text);
      }
      return new Rate(Long.parseLong(parts.group(1)), Durations.parse("1" + parts.group(2)));
    }
  }

  private AccessFile() {}

  static List<Rule> read(Path file) {
    Diagnostics diagnostics = new Diagnostics(_ -> {});
    TomlKeys top = TomlKeys.read(file, "access file", "--access", diagnostics);
    List<Rule> rules = new ArrayList<>();
    top.tables("allow").forEach((place, table) -> rules.add(rule(place, table, diagnostics)));
    top.refuseUnknownKeys();
    diagnostics.stopOnErrors();
    if (rules.isEmpty()) {
      throw new BuildFailure(file.toString(), "this allows nothing", "Add an [[allow]] with users and entries.");
    }
    return rules;
  }

  private static Rule rule(String place, TomlKeys table, Diagnostics diagnostics) {
    List<String> users = table.list("users", "app").stream().map(Setting::value).toList();
    List<String> entries = table.list("entries", "com.acme.Signer#sign").stream().map(Setting::value).toList();
    Optional<Rate> rate = table.parsed("rate", "100/s", "a number of calls per s, m or h", Rate::parse);
    int burst = table.count("burst", rate.map(Rate::calls).orElse(0L), MOST_BURST);
    table.refuseUnknownKeys();
    if (!table.present().containsAll(List.of("users", "entries")) || (burst > 0 && !table.present().contains("rate"))) {
      diagnostics.error(place, "a rule needs users and entries, and a rate if it has a burst", "Add what is missing.");
    }
    return new Rule(place, users, entries, rate.map(given -> given.per().toNanos() / given.calls()).orElse(0L), burst);
  }
}
