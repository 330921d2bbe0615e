package dev.cleave.service;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The groups of a user, as far as this machine's files tell. */
final class Groups {
  private Groups() {}

  /** By number. A user without a name, as in a container, is taken to have the group of its own. */
  static Set<String> of(String user) throws IOException {
    Set<String> groups = new HashSet<>();
    for (List<String> account : rows("/etc/passwd")) {
      if (account.getFirst().equals(user)) {
        groups.add(account.get(3));
      }
    }
    if (groups.isEmpty()) {
      groups.add(user);
    }
    for (List<String> group : rows("/etc/group")) {
      if (List.of(group.get(3).split(",", -1)).contains(user)) {
        groups.add(group.get(2));
      }
    }
    return groups;
  }

  private static List<List<String>> rows(String name) throws IOException {
    Path file = Path.of(name);
    return Files.isReadable(file)
        ? Files.readAllLines(file, ISO_8859_1).stream()
            .map(line -> List.of(line.split(":", -1)))
            .filter(row -> row.size() > 3)
            .toList()
        : List.of();
  }
}
