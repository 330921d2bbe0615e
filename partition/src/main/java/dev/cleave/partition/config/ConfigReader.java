package dev.cleave.partition.config;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.Limits;
import dev.cleave.boundary.Message;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.IllformedLocaleException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** Turns {@code cleave.toml} and the options into a {@link Config}, or names every mistake. */
public final class ConfigReader {
  private static final long MIB = 1 << 20;
  private static final long DEFAULT_MEMORY = 256 * MIB;
  private static final long MIN_MEMORY = 16 * MIB;
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,6}) ?([KMG])(?:i?B)?", Pattern.CASE_INSENSITIVE);

  private final String file;
  private final TomlTable toml;
  private final Diagnostics diagnostics;
  private final Set<String> known = new TreeSet<>();

  private ConfigReader(String file, TomlTable toml, Diagnostics diagnostics) {
    this.file = file;
    this.toml = toml;
    this.diagnostics = diagnostics;
  }

  public static Config read(Optional<Path> file, Options options, Diagnostics diagnostics) {
    String name = file.map(Path::toString).orElse("");
    TomlParseResult toml =
        Toml.parse(
            file.map(
                    path ->
                        ConfigText.read(
                            path,
                            "configuration",
                            1,
                            "Give --config the path of a readable " + Config.FILE_NAME + "."))
                .orElse(""));
    if (toml.hasErrors()) {
      TomlParseError first = toml.errors().getFirst();
      throw new BuildFailure(
          name + ":" + first.position().line(),
          "this is not valid TOML: " + first.getMessage(),
          "Write each key once, with text in straight quotes, as in trusted ="
              + " [\"com.acme.Signer\"].");
    }
    Config config = new ConfigReader(name, toml, diagnostics).read(options);
    diagnostics.stopOnErrors();
    return config;
  }

  private Config read(Options options) {
    Optional<Setting> main = text("main", "com.acme.Main");
    long memory =
        parsed(
                "memory",
                "128M",
                "a size of at least 16M",
                text -> size(text, MIN_MEMORY, Long.MAX_VALUE))
            .orElse(DEFAULT_MEMORY);
    Optional<Shredding> shredding =
        parsed("shred", "sound", "sound, traced or none", Shredding::parse);
    List<Path> traces =
        list("trace", "enclave.trace").stream()
            .filter(name -> !name.value().contains("\0"))
            .map(name -> Path.of(file).resolveSibling(name.value()))
            .toList();
    Config config =
        new Config(
            concat(list("trusted", "com.acme.Signer"), options.trusted()),
            list("untrusted", "com.acme.AuditLog"),
            list("neutral", "com.acme.keys.KeyId"),
            list("entry", "com.acme.Signer#rotate"),
            list("keep", "com.acme.keys.Provider"),
            list("resources", "com/acme/*.pem"),
            list("modules", "jdk.localedata"),
            options.main().or(() -> main),
            list("inout", "com.acme.Signer#fill:1"),
            profiles(),
            memory,
            limits(memory),
            parsed(
                "locale",
                "en-US",
                "a language tag",
                tag -> new Locale.Builder().setLanguageTag(tag).build()),
            parsed("timezone", "Europe/Paris", "a time zone", ZoneId::of),
            parsed("charset", "UTF-8", "a charset", Charset::forName),
            protections(concat(list("insecure-without", "landlock"), options.insecureWithout())),
            grants(options),
            flag("whole") || options.whole(),
            flag("library") || options.library(),
            options.pack().orElse(flag("pack")),
            options.debugPort(),
            // A debugger may run any code.
            options.debugPort().isPresent()
                ? Shredding.NONE
                : options.shredding().or(() -> shredding).orElse(Shredding.SOUND),
            options.recordIn().isPresent()
                ? List.of()
                : Stream.concat(traces.stream(), options.traces().stream()).toList(),
            options.recordIn(),
            count("max-methods", Integer.MAX_VALUE, Integer.MAX_VALUE));
    refuseUnknownKeys();
    if (config.shredding() == Shredding.TRACED && config.traces().isEmpty()) {
      diagnostics.error(
          "--shred traced",
          "this keeps what traces ran, and there is no trace",
          "Record one with cleave trace, and pass it with --trace.");
    }
    return config;
  }

  private void refuseUnknownKeys() {
    for (String key : toml.keySet()) {
      if (!known.contains(key)) {
        diagnostics.error(
            place(key),
            "there is no key \"" + key + "\" here",
            Nearest.question(key, known) + "The keys are " + String.join(", ", known) + ".");
      }
    }
  }

  private ConfigReader table(String key) {
    known.add(key);
    Object value = toml.get(List.of(key));
    if (value != null && !(value instanceof TomlTable)) {
      diagnostics.error(
          place(key),
          key + " must be a table",
          "Write [" + key + "] on a line of its own, with its keys below.");
    }
    return new ConfigReader(
        file, value instanceof TomlTable table ? table : Toml.parse(""), diagnostics);
  }

  private Grants grants(Options options) {
    ConfigReader table = table("grants");
    Map<Grants.Kind, List<String>> values = new EnumMap<>(Grants.Kind.class);
    for (Grants.Kind kind : Grants.Kind.values()) {
      String key = kind.name().toLowerCase(Locale.ROOT);
      List<Setting> settings = table.list(key, GrantRules.example(kind));
      settings.forEach(
          setting ->
              GrantRules.fault(kind, setting.value())
                  .ifPresent(
                      wanted ->
                          diagnostics.error(
                              setting.place(),
                              key + " names \"" + setting.value() + "\", and takes " + wanted,
                              "Write for example "
                                  + key
                                  + " = [\""
                                  + GrantRules.example(kind)
                                  + "\"].")));
      values.put(
          kind,
          Stream.concat(
                  settings.stream().map(Setting::value),
                  options
                      .recordIn()
                      .filter(_ -> kind == Grants.Kind.WRITE)
                      .map(Path::toString)
                      .stream())
              .toList());
    }
    table.refuseUnknownKeys();
    return new Grants(values);
  }

  private boolean flag(String key) {
    known.add(key);
    Object value = toml.get(List.of(key));
    if (value != null && !(value instanceof Boolean)) {
      diagnostics.error(
          place(key), key + " must be true or false", "Write " + key + " = true, without quotes.");
    }
    return Boolean.TRUE.equals(value);
  }

  private Map<Setting, List<Setting>> profiles() {
    ConfigReader table = table("profiles");
    Map<Setting, List<Setting>> profiles = new LinkedHashMap<>();
    new TreeSet<>(table.toml.keySet())
        .forEach(
            key ->
                profiles.put(
                    new Setting(key, table.place(key)), table.list(key, "com.acme.Token")));
    return profiles;
  }

  /** The defaults let one message, its decoded objects and the reply fit in the heap together. */
  private Limits limits(long memory) {
    ConfigReader table = table("limits");
    long most = Math.min(memory, Message.MAX_BYTES);
    int objects = table.count("objects", memory / 64, Integer.MAX_VALUE);
    Limits limits =
        new Limits(
            table
                .parsed(
                    "message",
                    "16M",
                    "a size from 16K up to memory",
                    text -> size(text, 16 << 10, most))
                .orElse(Math.min(memory / 4, most))
                .intValue(),
            objects,
            table.count("depth", memory / 128, Integer.MAX_VALUE),
            table.count("handles", memory / 256, Limits.MAX_HANDLES),
            table.count("threads", 4096, 1 << 20),
            table.count("virtual-threads", memory / 8192, Integer.MAX_VALUE));
    table.refuseUnknownKeys();
    return limits;
  }

  private int count(String key, long fallback, int most) {
    known.add(key);
    Object value = toml.get(List.of(key));
    if (value instanceof Long number && number >= 1 && number <= most) {
      return number.intValue();
    }
    if (value != null) {
      diagnostics.error(
          place(key),
          key + " must be a whole number from 1 to " + most,
          "Write for example " + key + " = 1000.");
    }
    return (int) Math.min(fallback, most);
  }

  private SortedSet<String> protections(List<Setting> names) {
    SortedSet<String> protections = new TreeSet<>();
    for (Setting name : names) {
      if (!Config.PROTECTIONS.contains(name.value())) {
        diagnostics.error(
            name.place(),
            "there is no protection \"" + name.value() + "\"",
            "Name " + String.join(" or ", Config.PROTECTIONS) + ".");
      }
      protections.add(name.value());
    }
    return protections;
  }

  private static long size(String text, long least, long most) {
    Matcher size = SIZE.matcher(text);
    long bytes =
        size.matches()
            ? Long.parseLong(size.group(1))
                << (10 + 10 * "KMG".indexOf(size.group(2).toUpperCase(Locale.ROOT)))
            : 0;
    if (bytes < least || bytes > most) {
      throw new IllegalArgumentException(text);
    }
    return bytes;
  }

  private <T> Optional<T> parsed(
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

  private Optional<Setting> text(String key, String example) {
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

  private List<Setting> list(String key, String example) {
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
          key + " must be a list of strings",
          "Write for example " + key + " = [\"" + example + "\"].");
    }
    return List.of();
  }

  private String place(String key) {
    return file + ":" + requireNonNull(toml.inputPositionOf(List.of(key))).line();
  }

  private static List<Setting> concat(List<Setting> first, List<Setting> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
