package dev.cleave.cli;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.Request;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Options;
import dev.cleave.partition.config.Platform;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.link.Target;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code build}, {@code trace} and {@code suggest} all ask about an application. */
final class ApplicationOptions {
  @Parameters(
      index = "0",
      paramLabel = "APP",
      description = "The application's jar or class folder, or its main .js or .py file.")
  private Path application = Path.of("");

  @Option(
      names = {"--classpath", "-cp"},
      paramLabel = "A:B",
      description = "Libraries, besides those in the jar's Class-Path.")
  private List<String> classPath = List.of();

  @Option(
      names = "--provided",
      paramLabel = "A:B",
      description = "Libraries that the host has already, such as Hadoop's. They are not copied.")
  private List<String> provided = List.of();

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Default: cleave.toml, here or beside APP.")
  private @Nullable Path config;

  @Option(
      names = "--trusted",
      paramLabel = "CLASS",
      description = "A class or pattern to trust. May be repeated.")
  private List<String> trusted = List.of();

  @Option(names = "--main", paramLabel = "CLASS", description = "Default: the jar's Main-Class.")
  private @Nullable String main;

  @Option(names = "--whole", description = "Run the entire program, main included, in the enclave.")
  private boolean whole;

  @Option(
      names = "--insecure-without",
      paramLabel = "PROTECTION",
      description = "Run even if the kernel lacks landlock or seccomp.")
  private List<String> insecureWithout = List.of();

  @Option(
      names = "--library",
      description = "It has no main class, and the host may run all of its public code.")
  private boolean library;

  @Option(
      names = "--target",
      split = ",",
      paramLabel = "TARGET",
      converter = PlatformByName.class,
      completionCandidates = PlatformByName.class,
      description = "linux-x64, linux-aarch64 or both. Default: this machine, with this JDK.")
  private List<Platform> targets = List.of();

  @Option(
      names = "--target-jdk",
      paramLabel = "TARGET=DIR",
      description = "The JDK 25 to link for a target. May be repeated.")
  private List<String> targetJdks = List.of();

  @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
  private CommandLine.Model.@Nullable CommandSpec spec;

  List<Platform> targets() {
    return targets.stream().distinct().toList();
  }

  private Map<Platform, Path> jdks() {
    Map<Platform, Path> homes = new EnumMap<>(Platform.class);
    for (String given : targetJdks) {
      String[] parts = given.split("=", 2);
      Platform platform =
          targets.stream()
              .filter(target -> parts.length == 2 && target.toString().equals(parts[0]))
              .findFirst()
              .orElseThrow(
                  () ->
                      misuse(
                          "--target-jdk takes one of the targets and a folder, as in --target"
                              + " linux-x64 --target-jdk linux-x64=DIR"));
      homes.put(platform, Path.of(parts[1]));
    }
    return homes;
  }

  CommandLine.ParameterException misuse(String message) {
    return new CommandLine.ParameterException(requireNonNull(spec).commandLine(), message);
  }

  /** For this machine. {@link Request#on} turns it to one of the {@link #targets}. */
  Request request(
      Optional<Boolean> pack,
      Optional<Integer> debugPort,
      Optional<Shredding> shredding,
      List<Path> traces,
      Optional<Path> lock,
      Target target,
      Path out) {
    Options options =
        new Options(
            settings(trusted, "--trusted"),
            Optional.ofNullable(main).map(name -> new Setting(name, "--main")),
            settings(insecureWithout, "--insecure-without"),
            whole,
            library,
            pack,
            debugPort,
            shredding,
            traces,
            lock,
            Optional.empty(),
            Optional.empty(),
            jdks());
    Optional<Path> file = Optional.ofNullable(config).or(() -> configFor(application));
    return new Request(application, paths(classPath), paths(provided), file, options, target, out);
  }

  static Optional<Path> configFor(Path application) {
    return Stream.of(Path.of(Config.FILE_NAME), application.resolveSibling(Config.FILE_NAME))
        .filter(Files::exists)
        .findFirst();
  }

  private static List<Path> paths(List<String> lists) {
    return lists.stream()
        .flatMap(list -> Stream.of(list.split(File.pathSeparator, -1)))
        .filter(path -> !path.isEmpty())
        .map(Path::of)
        .toList();
  }

  private static List<Setting> settings(List<String> values, String option) {
    return values.stream().map(value -> new Setting(value.strip(), option)).toList();
  }

  static final class PlatformByName
      implements CommandLine.ITypeConverter<Platform>, Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Platform.values()).map(Platform::toString).iterator();
    }

    @Override
    public Platform convert(String name) {
      try {
        return Platform.parse(name);
      } catch (IllegalArgumentException e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    }
  }
}
