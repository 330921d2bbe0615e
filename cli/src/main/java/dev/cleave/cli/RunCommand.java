package dev.cleave.cli;

import dev.cleave.partition.script.Scripts;
import dev.cleave.partition.script.UnsplitRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Runs a split application, as java -jar DIST/host.jar does.",
    footer = {"", "Example:", "  cleave run dist --profile -- 8080"})
final class RunCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "DIST",
      description = "The folder that cleave build wrote, or a script to run unsplit on its engine.")
  private Path dist = Path.of("");

  @Parameters(
      index = "1..*",
      paramLabel = "ARGS",
      description = "The application's arguments, after --.")
  private List<String> arguments = List.of();

  @CommandLine.Option(
      names = "--profile",
      description = "Print the busiest entries when the program ends.")
  private boolean profile;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (Scripts.isScript(dist)) {
      return runUnsplit();
    }
    return Dists.run(
        dist,
        profile ? List.of("-D" + dev.cleave.host.metrics.Profile.PROPERTY + "=true") : List.of(),
        arguments,
        new CountDownLatch(0));
  }

  private int runUnsplit() throws IOException, InterruptedException {
    try (UnsplitRun run = new UnsplitRun()) {
      List<String> launch =
          run.prepare(dist, ApplicationOptions.configFor(dist), false, new Progress(System.err));
      return Dists.runJava(launch, arguments, new CountDownLatch(0));
    }
  }
}
