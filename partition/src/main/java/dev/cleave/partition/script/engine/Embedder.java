package dev.cleave.partition.script.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.partition.read.CleaveRuntime;
import dev.cleave.partition.read.Container;
import dev.cleave.polyglot.Realms;
import dev.cleave.script.internal.Engine;
import dev.cleave.script.internal.Language;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Cleave's own jar for the engines, of which each side gets only what it runs. */
public final class Embedder {
  static final String FILE_NAME = "cleave-polyglot.jar";
  private static final String PACKAGE = "dev/cleave/polyglot/";
  private static final Pattern NEVER =
      Pattern.compile("(FrontEnd|Unsplit)\\b.*|\\w+/(cleave_)?build/.*|package-info.class");
  private static final Pattern OUTSIDE = Pattern.compile(".*/outside/.*");

  private Embedder() {}

  /** One of its classes. Naming it loads nothing of an engine. */
  public static Class<?> member() {
    return Realms.class;
  }

  static Path path() {
    return CleaveRuntime.pathOf(member());
  }

  /** Where a script's bundle lies in that jar. */
  public static String entryOf(Engine.Bundle bundle, String script) {
    return PACKAGE
        + "bundles/"
        + bundle.name().toLowerCase(Locale.ROOT)
        + "/"
        + HexFormat.of().formatHex(script.getBytes(UTF_8));
  }

  static SortedMap<String, byte[]> entries(Set<Language> languages, boolean inside)
      throws IOException {
    SortedMap<String, byte[]> entries = new TreeMap<>();
    try (Container jar = Container.open(path())) {
      for (String entry : jar.names()) {
        String name = entry.startsWith(PACKAGE) ? entry.substring(PACKAGE.length()) : "/";
        if (!name.isEmpty()
            && !name.endsWith("/")
            && !NEVER.matcher(name).matches()
            && !(inside && OUTSIDE.matcher(name).matches())
            && (!name.contains("/")
                || languages.stream().anyMatch(language -> name.startsWith(language.id + "/")))) {
          entries.put(entry, jar.read(entry));
        }
      }
    }
    return entries;
  }
}
