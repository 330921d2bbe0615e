package dev.cleave.partition.config;

import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;

/**
 * What the user asked for. {@code docs/configuration.md} describes each key.
 *
 * @param memory the enclave's heap in bytes
 * @param insecureWithout the protections that the kernel may lack
 */
public record Config(
    List<Setting> trusted,
    List<Setting> neutral,
    List<Setting> entry,
    List<Setting> keep,
    List<Setting> resources,
    List<Setting> modules,
    Optional<Setting> main,
    long memory,
    Optional<Locale> locale,
    Optional<ZoneId> timezone,
    Optional<Charset> charset,
    SortedSet<String> insecureWithout) {

  public static final String FILE_NAME = "cleave.toml";
  public static final List<String> PROTECTIONS = List.of("landlock", "seccomp");
}
