package dev.cleave.cli;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.write.HostJars;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a folder that {@code cleave build} wrote. */
final class Dists {
  private Dists() {}

  static Path hostJar(Path dist) {
    Path jar = dist.resolve(HostJars.HOST_JAR);
    if (!Files.isRegularFile(jar)) {
      throw new BuildFailure(
          dist.toString(),
          "there is no " + HostJars.HOST_JAR + " here",
          "Name the folder that cleave build --out wrote.");
    }
    return jar;
  }

  /** A program of the JDK that runs this tool. */
  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
