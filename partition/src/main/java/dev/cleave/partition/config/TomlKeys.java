package dev.cleave.partition.config;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.IllformedLocaleException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** Reads the values of one TOML table by type, and remembers which keys were asked for. */
public final class TomlKeys {
  private final String file;
  private final TomlTable toml;
  private final Diagnostics diagnostics;
  private final Set<String> known = new TreeSet<>();

  TomlKeys(String file, TomlTable toml, Diagnostics diagnostics) {
    this.file = file;
    this.toml = toml;
    this.diagnostics = diagnostics;
  }

  /** {@code what} names the kind of file, and {@code option} is the one that gave it. */
  public static TomlKeys read(Path file, String what, String option, Diagnostics diagnostics) {
    TomlParseResult toml =
        Toml.parse(
            ConfigText.read(file, what, 1, "Give " + option + " the path of a readable file."));
    if (toml.hasErrors()) {
      TomlParseError first = toml.errors().getFirst();
      throw new BuildFailure(
          file + ":" + first.position().line(),
          "this is not valid TOML: " + first.getMessage(),
          "Write each key once, with text in straight quotes.");
    }
    return new TomlKeys(file.toString(), toml, diagnostics);
  }

  /** Those that are each headed {@code [[key]]}, by where they are. */
  public Map<String, TomlKeys> tables(String key) {
    known.add(key);
    Map<String, TomlKeys> found = new LinkedHashMap<>();
    Object value = toml.get(List.of(key));
    if (value instanceof TomlArray array
        && array.toList().stream().allMatch(TomlTable.class::isInstance)) {
      for (int i = 0; i < array.size(); i++) {
        found.put(
            file + ": " + key + " " + (i + 1), new TomlKeys(file, array.getTable(i), diagnostics));
      }
    } else if (value != null) {
      diagnostics.error(
          place(key),
          key + " must be a list of tables",
          "Write [[" + key + "]], with two brackets, above each.");
    }
    return found;
  }

  public SortedSet<String> present() {
    return new TreeSet<>(toml.keySet());
  }

  public void refuseUnknownKeys() {
    for (String key : toml.keySet()) {
      if (!known.contains(key)) {
        diagnostics.error(
            place(key),
            "there is no key \"" + key + "\" here",
            Nearest.question(key, known) + "The keys are " + String.join(", ", known) + ".");
      }
    }
  }

  public TomlKeys table(String key) {
    known.add(key);
    Object value = toml.get(List.of(key));
    if (value != null && !(value instanceof TomlTable)) {
      diagnostics.error(
          place(key),
          key + " must be a table",
          "Write [" + key + "] on a line of its own, with its keys below.");
    }
    return new TomlKeys(
        file, value instanceof TomlTable table ? table : Toml.parse(""), diagnostics);
  }

  boolean isTable(String key) {
    return toml.get(List.of(key)) instanceof TomlTable;
  }

  boolean flag(String key) {
    known.add(key);
    Object value = toml.get(List.of(key));
    if (value != null && !(value instanceof Boolean)) {
      diagnostics.error(
          place(key), key + " must be true or false", "Write " + key + " = true, without quotes.");
    }
    return Boolean.TRUE.equals(value);
  }

  public int count(String key, long fallback, int most) {
    known.add(key);
    Object value = toml.get(List.of(key));
    if (value instanceof Long number && number >= 1 && number <= most) {
      return number.intValue();
    }
    if (value != null) {
      diagnostics.error(
          place(key),
          key + " must be a whole number from 1 to " + most,
          "Write for example " + key + " = " + (most < 1000 ? fallback : 1000) + ".");
    }
    return (int) Math.min(fallback, most);
  }

  public <T> Optional<T> parsed(
      String key, String example, String what, Function<String, T> parser) {
    Optional<Setting> setting = text(key, example);
    try {
      return setting.map(Setting::value).map(parser);
    } catch (IllegalArgumentException | IllformedLocaleException | DateTimeException e) {
      diagnostics.error(
          place(key),
          key + " must be " + what + ", not \"" + setting.orElseThrow().value() + "\"",
          "Write for example " + key + " = \"" + example + "\".");
      return Optional.empty();
    }
  }

  /** A relative path starts from the folder of the file. */
  public Optional<Path> path(String key, String example) {
    return parsed(key, example, "a path", Path.of(file)::resolveSibling);
  }

  public Optional<Setting> text(String key, String example) {
    known.add(key);
    Object value = toml.get(List.of(key));
    if (value instanceof String text) {
      return Optional.of(new Setting(text.strip(), place(key)));
    }
    if (value != null) {
      diagnostics.error(
          place(key),
          key + " must be a string",
          "Write for example " + key + " = \"" + example + "\".");
    }
    return Optional.empty();
  }

  public List<Setting> list(String key, String example) {
    known.add(key);
    Object value = toml.get(List.of(key));
    if (value instanceof TomlArray array
        && array.toList().stream().allMatch(String.class::isInstance)) {
      return IntStream.range(0, array.size())
          .mapToObj(
              i ->
                  new Setting(
                      array.getString(i).strip(),
                      file + ":" + requireNonNull(array.inputPositionOf(i)).line()))
          .toList();
    }
    if (value != null) {
      diagnostics.error(
          place(key),
          key + " must be a list of strings, each in quotes",
          "Write for example " + key + " = [\"" + example + "\"].");
    }
    return List.of();
  }

  public String place(String key) {
    return file + ":" + requireNonNull(toml.inputPositionOf(List.of(key))).line();
  }
}
