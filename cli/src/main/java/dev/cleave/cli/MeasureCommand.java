package dev.cleave.cli;

import dev.cleave.host.Deployment;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.write.Deployments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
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

  @Override
  public void run() {
    try {
      System.out.println(
          Files.isRegularFile(dist)
                  || (!Files.exists(dist) && dist.toString().matches(".*\\.[jw]ar"))
              ? Deployments.measure(dist, Optional.empty())
              : Deployments.measure(
                  Dists.hostJar(dist), Optional.of(dist.resolve(Deployment.IMAGE_FOLDER))));
    } catch (IOException e) {
      throw new BuildFailure(
          dist.toString(), String.valueOf(e.getMessage()), "Do not run this copy.");
    }
  }
}
