package dev.cleave.partition.config;

import static java.util.stream.Collectors.joining;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tomlj.Toml;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;

/** Adds classes to {@code trusted} in a file. It only inserts, so all else stays byte for byte. */
public final class TrustedKey {
  private static final String KEY = "trusted";
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

  /** Up to the bracket that opens a list, and the rest of that line if no item is on it. */
  private static final Pattern OPENING =
      Pattern.compile("[^=]*=[ \t]*\\[([ \t]*(?:#[^\r\n]*)?(?:\r\n?|\n))?");

  /** The comments at the top that an empty line parts from the first key. */
  private static final Pattern HEADING =
      Pattern.compile("\uFEFF?(?:(?:[ \t]*#[^\r\n]*+\\R)++[ \t]*\\R)?");

  private TrustedKey() {}

  /** As a line of {@code cleave.toml}. */
  public static String line(Collection<String> names) {
    return KEY + " = [" + items(names, "", ", ") + "]";
  }

  private static String items(Collection<String> names, String before, String between) {
    return names.stream().map(name -> before + quoted(name)).collect(joining(between));
  }

  private static String quoted(String name) {
    return '"' + Diagnostic.plain(name.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /**
   * Writes {@code to} as {@code from} with more classes, and returns those that were not there.
   *
   * @param from a file that {@link ConfigReader} has accepted
   */
  public static List<String> add(Collection<String> names, Optional<Path> from, Path to) {
    try {
      byte[] old = from.isPresent() ? Files.readAllBytes(from.get()) : new byte[0];
      Charset charset = ConfigText.charsetOf(old);
      String text = new String(old, charset);
      List<Object> listed = parse(text).getArrayOrEmpty(KEY).toList();
      List<String> missing = names.stream().filter(name -> !listed.contains(name)).toList();
      if (!missing.isEmpty() || !Files.exists(to)) {
        replace(to, (missing.isEmpty() ? text : insert(missing, text)).getBytes(charset));
      }
      return missing;
    } catch (IOException e) {
      throw new BuildFailure(
          to.toString(),
          "this cannot be written (" + BuildFailure.describe(e) + ")",
          "Check its folder and permissions, or give --write another file.");
    }
  }

  private static TomlParseResult parse(String text) {
    return Toml.parse(LINE_END.matcher(text.replaceFirst("^\uFEFF", "")).replaceAll("\n"));
  }

  private static String insert(List<String> names, String text) {
    List<MatchResult> ends = LINE_END.matcher(text).results().toList();
    String newline = ends.isEmpty() ? "\n" : ends.getFirst().group();
    TomlParseResult toml = parse(text);
    TomlPosition key = toml.inputPositionOf(KEY);
    Matcher place = (key == null ? HEADING : OPENING).matcher(text);
    place.region(
        key == null || key.line() == 1 ? 0 : ends.get(key.line() - 2).end(), text.length());
    if (!place.lookingAt()) {
      throw new IllegalStateException(KEY + " is not a list");
    }
    String added;
    if (key == null) {
      added = line(names) + newline;
    } else if (place.group(1) != null) {
      added = items(names, "  ", "," + newline) + "," + newline;
    } else {
      added = items(names, "", ", ") + (toml.getArrayOrEmpty(KEY).isEmpty() ? "" : ", ");
    }
    return text.substring(0, place.end()) + added + text.substring(place.end());
  }

  /** A full disk must not cost the user the file. A link and the permissions stay. */
  private static void replace(Path file, byte[] bytes) throws IOException {
    if (!Files.exists(file)) {
      Files.write(file, bytes);
      return;
    }
    Path real = file.toRealPath();
    Path draft = Files.createTempFile(real.getParent(), ".cleave", ".toml");
    try {
      Files.copy(
          real, draft, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
      Files.move(Files.write(draft, bytes), real, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
