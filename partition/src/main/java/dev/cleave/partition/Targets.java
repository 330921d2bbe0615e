package dev.cleave.partition;

import dev.cleave.partition.config.ConfigReader;
import dev.cleave.partition.config.Platform;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.NamedJdks;
import dev.cleave.partition.write.Dist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lays out a build for several platforms: each gets an ordinary dist folder of its name. A build
 * for one platform, or for this machine, is such a folder itself.
 */
public final class Targets {
  /** Builds one folder. */
  public interface Builder {
    void build(Request request) throws IOException;
  }

  private Targets() {}

  public static void build(Request request, List<Platform> platforms, Builder builder)
      throws IOException {
    if (platforms.size() <= 1) {
      builder.build(
          platforms.isEmpty() ? request : request.on(platforms.getFirst(), request.out()));
      return;
    }
    List<Request> parts =
        platforms.stream()
            .map(platform -> request.on(platform, request.out().resolve(platform.toString())))
            .toList();
    List<Path> inputs =
        Stream.concat(Stream.of(request.application()), request.libraries().stream())
            .filter(Files::exists)
            .toList();
    try {
      Dist.check(request.out(), inputs);
      for (Request part : parts) {
        ConfigReader.read(part.config(), part.options(), new Diagnostics(_ -> {}))
            .targetJdk()
            .ifPresent(NamedJdks::check);
        Dist.check(part.out(), inputs);
      }
      try (Dist top = Dist.open(request.out())) {
        builder.build(parts.getFirst());
        // Nothing is staged, so this marks the folder and removes a single build that was in it.
        top.commit();
        for (Request part : parts.subList(1, parts.size())) {
          builder.build(part);
        }
      }
    } catch (IOException e) {
      throw new BuildFailure(
          request.out().toString(),
          "this cannot be written (" + BuildFailure.describe(e) + ")",
          "Check its permissions and the free space, or give --out another folder.");
    }
  }
}
