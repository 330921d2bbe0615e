package dev.cleave.cli;

import static java.util.stream.Collectors.joining;

import dev.cleave.partition.Pipeline;
import dev.cleave.partition.Request;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Options;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.write.Report;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "build",
    description = "Splits an application into a host jar and an enclave image.",
    sortOptions = false)
final class BuildCommand implements Runnable {
  @Parameters(paramLabel = "APP", description = "The application's jar or class folder.")
  private Path application = Path.of("");

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder to write.")
  private Path out = Path.of("");

  @Option(
      names = {"--classpath", "-cp"},
      paramLabel = "A:B",
      description = "Libraries, besides those in the jar's Class-Path.")
  private List<String> classPath = List.of();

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

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      converter = TargetByName.class,
      description = "process (default) or inline.")
  private Target target = Target.all().getFirst();

  @Option(
      names = "--insecure-without",
      paramLabel = "PROTECTION",
      description = "Run even if the kernel lacks landlock or seccomp.")
  private List<String> insecureWithout = List.of();

  @Override
  public void run() {
    Options options =
        new Options(
            settings(trusted, "--trusted"),
            Optional.ofNullable(main).map(name -> new Setting(name, "--main")),
            settings(insecureWithout, "--insecure-without"));
    List<Path> libraries =
        classPath.stream()
            .flatMap(list -> Stream.of(list.split(File.pathSeparator, -1)))
            .filter(path -> !path.isEmpty())
            .map(Path::of)
            .toList();
    Optional<Path> file =
        Optional.ofNullable(config)
            .or(
                () ->
                    Stream.of(
                            Path.of(Config.FILE_NAME), application.resolveSibling(Config.FILE_NAME))
                        .filter(Files::exists)
                        .findFirst());
    Report report =
        Pipeline.build(
            new Request(application, libraries, file, options, target, out),
            warning -> System.err.println(warning.format("warning")));
    System.out.println(Summary.of(report, file) + Summary.nextStep(out));
  }

  private static List<Setting> settings(List<String> values, String option) {
    return values.stream().map(value -> new Setting(value.strip(), option)).toList();
  }

  static final class TargetByName implements CommandLine.ITypeConverter<Target> {
    @Override
    public Target convert(String name) {
      return Target.all().stream()
          .filter(target -> target.name().equals(name))
          .findFirst()
          .orElseThrow(
              () ->
                  new CommandLine.TypeConversionException(
                      "the back ends are "
                          + Target.all().stream().map(Target::name).collect(joining(" and "))));
    }
  }
}
