package dev.cleave.cli;

import dev.cleave.host.Deployment;
import dev.cleave.partition.config.Platform;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.write.Deployments;
import dev.cleave.partition.write.HostJars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** Reads a folder that {@code cleave build} wrote. */
final class Dists {
  private Dists() {}

  static Path hostJar(Path dist) {
    return HostJars.in(dist)
        .orElseThrow(
            () ->
                new BuildFailure(
                    dist.toString(),
                    "there is no " + HostJars.HOST_JAR + " here",
                    Stream.of(Platform.values())
                        .map(platform -> dist.resolve(platform.toString()))
                        .filter(part -> HostJars.in(part).isPresent())
                        .findFirst()
                        .map(part -> "Name the folder of one target, such as " + part + ".")
                        .orElse("Name the folder that cleave build --out wrote.")));
  }

  /**
   * Returns the exit status. If this JVM is told to stop, it stops the program and then waits for
   * {@code done}.
   */
  static int run(Path dist, List<String> options, List<String> arguments, CountDownLatch done)
      throws IOException, InterruptedException {
    List<String> jar = List.of("-jar", hostJar(dist).toAbsolutePath().toString());
    return runJava(Stream.concat(options.stream(), jar.stream()).toList(), arguments, done);
  }

  /** The same for any program. The {@code launch} ends with its jar or its main class. */
  static int runJava(List<String> launch, List<String> arguments, CountDownLatch done)
      throws IOException, InterruptedException {
    List<String> command =
        Stream.of(List.of(jdkTool("java")), launch, arguments).flatMap(List::stream).toList();
    Process host = new ProcessBuilder(command).inheritIO().start();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  host.destroy();
                  host.onExit().join();
                  try {
                    done.await();
                  } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                  }
                }));
    return host.waitFor();
  }

  /** Takes a folder, or a jar that holds its image. */
  static String measure(Path dist) {
    try {
      return (Files.isRegularFile(dist)
              || (!Files.exists(dist) && dist.toString().matches(".*\\.[jw]ar"))
          ? Deployments.measure(dist, Optional.empty())
          : Deployments.measure(hostJar(dist), Optional.of(dist.resolve(Deployment.IMAGE_FOLDER))));
    } catch (IOException e) {
      throw new BuildFailure(
          dist.toString(), String.valueOf(e.getMessage()), "Do not run this copy.");
    }
  }

  /** A program of the JDK that runs this tool. */
  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
