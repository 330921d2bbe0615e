package dev.cleave.service;

import java.util.ArrayList;
import java.io.IOException;
import java.util.List;
import dev.cleave.boundary.Message;
import java.util.Optional;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.Side;
import java.nio.file.attribute.UserPrincipal;

/** Which entries each user may call, and how often. The first rule that fits holds. */
final class Access {
  private record Known(Rule rule, List<UserPrincipal> users) {}

  private final List<Schema.EntryLine> entries;
  private final List<Known> rules = new ArrayList<>();
  private final boolean open;

  /** Without rules, everyone who may attach may call everything. */
  Access(Optional<List<Rule>> given, Schema schema) throws IOException {
    entries = schema.entries();
    open = given.isEmpty();
    List<String> names =
        entries.stream().filter(entry -> entry.owner() == Side.ENCLAVE).map(Schema.EntryLine::name).toList();
    for (Rule rule : given.orElse(List.of())) {
      for (String pattern : rule.entries()) {
        if (names.stream().noneMatch(name -> Rule.names(pattern, name))) {
          throw new IOException(
              rule.place() + ": \"" + pattern + "\" names no entry of this image. Write Class#method as in its report, such as " + names.stream().findFirst().orElse("none") + ".");
        }
      }
      rules.add(new Known(rule, Users.lookUp(rule.users())));
    }
  }

  /** Writes each entry's rate, as the enclave's {@code Hosts} reads it. */
  void write(UserPrincipal user, Message out) {
    for (Schema.EntryLine entry : entries) {
      boolean free = open || initializesAllowedClass(user, entry.name());
      Optional<Known> found = free ? Optional.empty() : ruleFor(user, entry.name());
      out.writeString(free ? "any" : found.map(known -> rules.indexOf(known) + " " + user.getName()).orElse(""));
      out.writeLong(found.map(known -> known.rule().intervalNanos()).orElse(0L));
      out.writeLong(found.map(known -> known.rule().burst()).orElse(0));
    }
  }

  private Optional<Known> ruleFor(UserPrincipal user, String entry) {
    return rules.stream()
        .filter(known -> known.users().contains(user))
        .filter(known -> known.rule().entries().stream().anyMatch(pattern -> Rule.names(pattern, entry)))
        .findFirst();
  }

  /** A proxy fetches its static final fields as it loads, and is of no use if that is refused. */
  private boolean initializesAllowedClass(UserPrincipal user, String entry) {
    int getter = entry.indexOf("#cleave$");
    return getter >= 0
        && entries.stream()
            .map(Schema.EntryLine::name)
            .anyMatch(name -> name.startsWith(entry.substring(0, getter + 1)) && ruleFor(user, name).isPresent());
  }
}
