package dev.cleave.cli;

import static java.util.stream.Collectors.joining;

import dev.cleave.partition.Pipeline;
import dev.cleave.partition.Request;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "build",
    description = "Splits an application into a host jar and an enclave image.",
    sortOptions = false)
final class BuildCommand implements Runnable {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder to write.")
  private Path out = Path.of("");

  @CommandLine.Mixin private ApplicationOptions application = new ApplicationOptions();

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      converter = TargetByName.class,
      description = "process (default) or inline.")
  private Target target = Target.all().getFirst();

  @Option(
      names = "--shred",
      paramLabel = "MODE",
      converter = ModeByName.class,
      description =
          "sound (default) keeps what can run, traced what the traces ran, none everything.")
  private @Nullable Shredding shredding;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "What cleave trace recorded. May be repeated.")
  private List<Path> traces = List.of();

  @Override
  public void run() {
    Request request = application.request(Optional.ofNullable(shredding), traces, target, out);
    Report report =
        Pipeline.build(
            request,
            warning -> System.err.println(warning.format("warning")),
            new Progress(System.out));
    System.out.println("\n" + Summary.of(report, request.config()) + Summary.nextStep(out));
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

  static final class ModeByName implements CommandLine.ITypeConverter<Shredding> {
    @Override
    public Shredding convert(String name) {
      try {
        return Shredding.parse(name);
      } catch (IllegalArgumentException e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    }
  }
}
