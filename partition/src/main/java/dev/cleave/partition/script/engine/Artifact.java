package dev.cleave.partition.script.engine;

import dev.cleave.partition.config.Coordinates;
import dev.cleave.partition.read.Table;
import dev.cleave.script.internal.Language;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A jar of an engine. {@code artifacts.txt} pins each by its hash, and explains the roles. */
public record Artifact(Role role, Coordinates coordinates, long bytes, String sha256) {
  public enum Role {
    ENGINE,
    RUNTIME,
    SHARED,
    MODULE,
    COMPILER,
    LIBRARY,
    PARSER;

    boolean onlyOptimizes() {
      return this == RUNTIME || this == MODULE || this == COMPILER;
    }
  }

  static List<Artifact> of(Set<Language> languages) {
    return Table.rows(Artifact.class, "artifacts.txt").stream()
        .filter(
            row ->
                languages.stream()
                    .anyMatch(language -> List.of(row.get(0).split(",")).contains(language.id)))
        .map(
            row -> {
              String[] name = row.get(2).split(":", -1);
              return new Artifact(
                  Role.valueOf(row.get(1).toUpperCase(Locale.ROOT)),
                  new Coordinates(name[0], name[1], name[2]),
                  Long.parseLong(row.get(3)),
                  row.get(4));
            })
        .toList();
  }

  public String fileName() {
    return coordinates.artifact() + "-" + coordinates.version() + ".jar";
  }

  /** In a Maven repository. */
  String path() {
    return String.join(
        "/",
        coordinates.group().replace('.', '/'),
        coordinates.artifact(),
        coordinates.version(),
        fileName());
  }
}
