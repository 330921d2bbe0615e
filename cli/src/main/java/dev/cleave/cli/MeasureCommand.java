package dev.cleave.cli;

import java.nio.file.Path;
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
    System.out.println(Dists.measure(dist));
  }
}
