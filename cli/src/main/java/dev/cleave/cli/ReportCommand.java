package dev.cleave.cli;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.report.Difference;
import dev.cleave.partition.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Sums up a build, or shows what changed between two.",
    footer = {"", "Example:", "  cleave report --diff old-dist dist"})
final class ReportCommand implements Runnable {
  @CommandLine.Spec private CommandLine.Model.@Nullable CommandSpec spec;

  @Option(names = "--diff", description = "Compare OLD with NEW.")
  private boolean diff;

  @Parameters(
      arity = "1..2",
      paramLabel = "DIST",
      description = "A folder that cleave build wrote, or OLD and NEW.")
  private List<Path> dists = List.of();

  @Override
  public void run() {
    if (diff != (dists.size() == 2)) {
      throw new CommandLine.ParameterException(
          requireNonNull(spec).commandLine(),
          "Write cleave report DIST, or cleave report --diff OLD NEW");
    }
    System.out.print(
        diff
            ? Difference.between(dists.getFirst(), dists.getLast())
            : Summary.of(Report.read(dists.getFirst()), Optional.empty()));
  }
}
