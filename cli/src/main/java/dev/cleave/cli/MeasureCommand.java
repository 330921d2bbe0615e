package dev.cleave.cli;

import dev.cleave.host.Deployment;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "measure",
    description = "Hashes an image, checks it against its host jar, and prints its measurement.",
    footer = {"", "Example:", "  cleave measure dist"})
final class MeasureCommand implements Runnable {
  @Parameters(
      paramLabel = "DIST",
      description = "The folder that cleave build wrote, or a jar that holds its image.")
  private Path dist = Path.of("");

  @Option(
      names = "--policy",
      description =
          "Print a policy for cleave verify that accepts this image alone, with the values that a"
              + " TPM or confidential hardware will measure.")
  private boolean policy;

  @Override
  public void run() {
    String measurement = Dists.measure(dist);
    System.out.print(policy ? policy(measurement) : measurement + "\n");
  }

  private String policy(String measurement) {
    if (!Files.isDirectory(dist)) {
      throw new BuildFailure(
          dist.toString(), "--policy reads a folder", "Name the one that cleave build wrote.");
    }
    try {
      return new BuildCommand.TargetByName()
          .convert(Report.read(dist).backend())
          .policy(dist.resolve(Deployment.IMAGE_FOLDER))
          .orElse("measurements = [\"" + measurement + "\"]\n");
    } catch (IOException e) {
      throw new BuildFailure(dist.toString(), BuildFailure.describe(e), "Build it again.");
    }
  }
}
