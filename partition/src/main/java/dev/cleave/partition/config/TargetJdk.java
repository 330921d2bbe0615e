package dev.cleave.partition.config;

import dev.cleave.partition.diagnostic.Diagnostics;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** The JDK that the user named for the platform that is being built for. */
public record TargetJdk(Platform platform, Path home) {
  private static final String TABLE = "target-jdk";

  /** The file only names JDKs, so that tests and tools that share it still build for here. */
  static Optional<TargetJdk> read(
      TomlKeys keys, Path file, Options options, Diagnostics diagnostics) {
    TomlKeys table = keys.table(TABLE);
    Map<Platform, Path> homes = new EnumMap<>(Platform.class);
    for (Platform platform : Platform.values()) {
      table
          .parsed(platform.toString(), "jdks/" + platform, "a path", file::resolveSibling)
          .ifPresent(home -> homes.put(platform, home));
    }
    table.refuseUnknownKeys();
    homes.putAll(options.jdks());
    Platform platform = options.platform().orElse(null);
    if (platform == null) {
      return Optional.empty();
    }
    if (!homes.containsKey(platform)) {
      diagnostics.error(
          "--target " + platform,
          "no JDK is named for this target",
          "Unpack a JDK 25 for it, and add --target-jdk %s=DIR, or %s = \"DIR\" under [%s] in %s."
              .formatted(platform, platform, TABLE, Config.FILE_NAME));
    }
    return Optional.ofNullable(homes.get(platform)).map(home -> new TargetJdk(platform, home));
  }
}
