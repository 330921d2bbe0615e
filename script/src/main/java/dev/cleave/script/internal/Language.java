package dev.cleave.script.internal;

import java.util.List;
import java.util.Optional;

/** A language whose scripts Cleave splits. */
public enum Language {
  JAVASCRIPT("js", List.of(".js", ".cjs", ".mjs")),
  PYTHON("python", List.of(".py"));

  /** As Truffle calls it. */
  public final String id;

  @SuppressWarnings("ImmutableEnumChecker") // It is a List.of.
  private final List<String> extensions;

  Language(String id, List<String> extensions) {
    this.id = id;
    this.extensions = extensions;
  }

  public static Optional<Language> of(String fileName) {
    for (Language language : values()) {
      for (String extension : language.extensions) {
        if (fileName.endsWith(extension)) {
          return Optional.of(language);
        }
      }
    }
    return Optional.empty();
  }
}
