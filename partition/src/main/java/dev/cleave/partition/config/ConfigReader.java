package dev.cleave.partition.config;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.Limits;
import dev.cleave.boundary.Message;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.link.Target;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tomlj.Toml;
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
  private final TomlKeys keys;
  private final Diagnostics diagnostics;

  private ConfigReader(String file, TomlTable toml, Diagnostics diagnostics) {
    this.file = file;
    keys = new TomlKeys(file, toml, diagnostics);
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
    Optional<Setting> main = keys.text("main", "com.acme.Main");
    long memory =
        keys.parsed(
                "memory",
                "128M",
                "a size of at least 16M",
                text -> size(text, MIN_MEMORY, Long.MAX_VALUE))
            .orElse(DEFAULT_MEMORY);
    Optional<Shredding> shredding =
        keys.parsed("shred", "sound", "sound, traced or none", Shredding::parse);
    List<Path> traces =
        keys.list("trace", "enclave.trace").stream()
            .filter(name -> !name.value().contains("\0"))
            .map(name -> Path.of(file).resolveSibling(name.value()))
            .toList();
    Optional<Path> lock = keys.path("lock", "cleave.lock");
    Grants grants = grants(options);
    Config config =
        new Config(
            concat(keys.list("trusted", "com.acme.Signer"), options.trusted()),
            keys.list("untrusted", "com.acme.AuditLog"),
            keys.list("neutral", "com.acme.keys.KeyId"),
            keys.list("singletons", "com.acme.Signer"),
            keys.list("entry", "com.acme.Signer#rotate"),
            keys.list("keep", "com.acme.keys.Provider"),
            keys.list("resources", "com/acme/*.pem"),
            keys.list("modules", "jdk.localedata"),
            options.main().or(() -> main),
            keys.list("inout", "com.acme.Signer#fill:1"),
            keys.list("secret", "com.acme.Signer#key"),
            keys.parsed("flows", "explicit", "explicit, implicit, runtime or off", FlowMode::parse),
            profiles(),
            shields(),
            memory,
            limits(memory),
            keys.parsed(
                "locale",
                "en-US",
                "a language tag",
                tag -> new Locale.Builder().setLanguageTag(tag).build()),
            keys.parsed("timezone", "Europe/Paris", "a time zone", ZoneId::of),
            keys.parsed("charset", "UTF-8", "a charset", Charset::forName),
            protections(
                concat(keys.list("insecure-without", "landlock"), options.insecureWithout())),
            grants,
            Custody.read(keys, Path.of(file), grants, diagnostics),
            keys.flag("whole") || options.whole(),
            keys.flag("library") || options.library(),
            options.pack().orElse(keys.flag("pack")),
            options.debugPort(),
            // A debugger may run any code.
            options.debugPort().isPresent()
                ? Shredding.NONE
                : options.shredding().or(() -> shredding).orElse(Shredding.SOUND),
            options.recordIn().isPresent()
                ? List.of()
                : Stream.concat(traces.stream(), options.traces().stream()).toList(),
            // A trace covers whatever the program does.
            options.lock().or(() -> lock).filter(_ -> options.recordIn().isEmpty()),
            options.recordIn(),
            keys.count("max-methods", Integer.MAX_VALUE, Integer.MAX_VALUE),
            TargetJdk.read(keys, Path.of(file), options, diagnostics),
            Coordinates.read(keys),
            backends(),
            optimizeScripts());
    keys.refuseUnknownKeys();
    if (config.shredding() == Shredding.TRACED && config.traces().isEmpty()) {
      diagnostics.error(
          "--shred traced",
          "this keeps what traces ran, and there is no trace",
          "Record one with cleave trace, and pass it with --trace.");
    }
    return config;
  }

  private boolean optimizeScripts() {
    TomlKeys table = keys.table("scripts");
    boolean optimize = table.flag("optimize") || !table.present().contains("optimize");
    table.refuseUnknownKeys();
    return optimize;
  }

  /** Each table is checked, whichever back end is chosen. */
  private List<Target> backends() {
    List<Target> configured = new ArrayList<>();
    for (Target target : Target.all()) {
      TomlKeys table = keys.table(target.name());
      configured.add(target.configured(table));
      table.refuseUnknownKeys();
    }
    return configured;
  }

  private Grants grants(Options options) {
    TomlKeys table = keys.table("grants");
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
      if (kind == Grants.Kind.TEMP && settings.size() > 1) {
        diagnostics.error(
            settings.get(1).place(), "temp names several folders", "List the others under write.");
      }
      values.put(kind, settings.stream().map(Setting::value).toList());
    }
    Grants listed = new Grants(values);
    if (!listed.has(Grants.Kind.TEMP)) {
      // A database spills its rows there.
      values.put(Grants.Kind.TEMP, listed.of(Grants.Kind.PROTECTED).stream().limit(1).toList());
    }
    values.put(
        Grants.Kind.WRITE,
        Stream.of(
                listed.of(Grants.Kind.WRITE).stream(),
                listed.of(Grants.Kind.TEMP).stream(),
                listed.of(Grants.Kind.PROTECTED).stream(),
                options.recordIn().map(Path::toString).stream())
            .flatMap(paths -> paths)
            .distinct()
            .toList());
    table.refuseUnknownKeys();
    return new Grants(values);
  }

  private Map<Setting, List<Setting>> profiles() {
    TomlKeys table = keys.table("profiles");
    Map<Setting, List<Setting>> profiles = new LinkedHashMap<>();
    table
        .present()
        .forEach(
            key ->
                profiles.put(
                    new Setting(key, table.place(key)), table.list(key, "com.acme.Token")));
    return profiles;
  }

  private Map<Setting, Setting> shields() {
    TomlKeys table = keys.table("shields");
    Map<Setting, Setting> shields = new LinkedHashMap<>();
    for (String key : table.present()) {
      if (table.isTable(key)) {
        diagnostics.error(
            table.place(key),
            "a class's name under [shields] needs quotes",
            "Write for example \"com.acme.Scorer#score\" = \"dev.cleave.shield.RecordShield\".");
      } else {
        table
            .text(key, "dev.cleave.shield.RecordShield")
            .ifPresent(shield -> shields.put(new Setting(key.strip(), table.place(key)), shield));
      }
    }
    return shields;
  }

  /** The defaults let one message, its decoded objects and the reply fit in the heap together. */
  private Limits limits(long memory) {
    TomlKeys table = keys.table("limits");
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

  private static List<Setting> concat(List<Setting> first, List<Setting> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
