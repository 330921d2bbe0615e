package dev.cleave.partition.config;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.Limits;
import dev.cleave.partition.link.Target;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Stream;

/**
 * What the user asked for. {@code docs/configuration.md} describes each key.
 *
 * @param shields for each class or method, the shield that wraps it
 * @param memory the enclave's heap in bytes
 * @param insecureWithout the protections that the kernel may lack
 */
public record Config(
    List<Setting> trusted,
    List<Setting> untrusted,
    List<Setting> neutral,
    List<Setting> singletons,
    List<Setting> entry,
    List<Setting> keep,
    List<Setting> resources,
    List<Setting> modules,
    Optional<Setting> main,
    List<Setting> inOut,
    List<Setting> secret,
    Optional<FlowMode> flows,
    Map<Setting, List<Setting>> profiles,
    Map<Setting, Setting> shields,
    long memory,
    Limits limits,
    Optional<Locale> locale,
    Optional<ZoneId> timezone,
    Optional<Charset> charset,
    SortedSet<String> insecureWithout,
    Grants grants,
    Custody custody,
    boolean whole,
    boolean library,
    boolean pack,
    Optional<Integer> debugPort,
    Shredding shredding,
    List<Path> traces,
    Optional<Path> lock,
    Optional<Path> recordIn,
    int maxMethods,
    Optional<TargetJdk> targetJdk,
    Map<Setting, Coordinates> coordinates,
    List<Target> backends,
    boolean optimizeScripts) {

  public static final String FILE_NAME = "cleave.toml";
  public static final List<String> PROTECTIONS = List.of("landlock", "seccomp");

  /** A back end with the settings of its table. */
  public Target configured(Target target) {
    return backends.stream()
        .filter(backend -> backend.name().equals(target.name()))
        .findFirst()
        .orElse(target);
  }

  /** Whether what trusted code prints and logs is dropped, since it may quote shielded data. */
  public boolean isQuiet() {
    return !shields.isEmpty() && debugPort.isEmpty();
  }

  /** These settings with one trusted class and another main class. */
  public Config splitAt(Setting onlyTrusted, Setting newMain) {
    return splitAt(List.of(onlyTrusted), newMain, whole, traces);
  }

  /**
   * These settings for the Java around a script, which has had its traces and its {@code whole}.
   */
  public Config around(Setting newMain) {
    return splitAt(List.of(), newMain, false, List.of());
  }

  private Config splitAt(
      List<Setting> onlyTrusted, Setting newMain, boolean isWhole, List<Path> ownTraces) {
    return new Config(
        onlyTrusted,
        untrusted,
        neutral,
        List.of(),
        List.of(),
        keep,
        resources,
        modules,
        Optional.of(newMain),
        inOut,
        secret,
        flows,
        profiles,
        shields,
        memory,
        limits,
        locale,
        timezone,
        charset,
        insecureWithout,
        grants,
        custody,
        isWhole,
        library,
        pack,
        debugPort,
        shredding,
        ownTraces,
        lock,
        recordIn,
        maxMethods,
        targetJdk,
        coordinates,
        backends,
        optimizeScripts);
  }

  /** These settings with more trusted classes, and so with no lock on the boundary. */
  public Config proposing(List<Setting> more, FlowMode mode) {
    return new Config(
        Stream.concat(trusted.stream(), more.stream()).toList(),
        untrusted,
        neutral,
        singletons,
        entry,
        keep,
        resources,
        modules,
        main,
        inOut,
        secret,
        Optional.of(mode),
        profiles,
        shields,
        memory,
        limits,
        locale,
        timezone,
        charset,
        insecureWithout,
        grants,
        custody,
        whole,
        library,
        pack,
        debugPort,
        shredding,
        traces,
        Optional.empty(),
        recordIn,
        maxMethods,
        targetJdk,
        coordinates,
        backends,
        optimizeScripts);
  }
}
