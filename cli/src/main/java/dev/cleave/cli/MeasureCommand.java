package dev.cleave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.host.Deployment;
import dev.cleave.host.Listing;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.read.Container;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "measure",
    description = "Hashes an image, checks it against its host jar, and prints its measurement.")
final class MeasureCommand implements Runnable {
  @Parameters(paramLabel = "DIST", description = "The folder that cleave build wrote.")
  private Path dist = Path.of("");

  @Override
  public void run() {
    try (Container jar = Container.open(Dists.hostJar(dist))) {
      String text =
          jar.has(Deployment.RESOURCE) ? new String(jar.read(Deployment.RESOURCE), UTF_8) : "";
      Listing listing = Deployment.parse(text).listing();
      listing.verify(dist.resolve(Deployment.IMAGE_FOLDER));
      System.out.println(listing.measurement());
    } catch (IOException e) {
      throw new BuildFailure(
          dist.toString(), String.valueOf(e.getMessage()), "Do not run this copy.");
    }
  }
}
