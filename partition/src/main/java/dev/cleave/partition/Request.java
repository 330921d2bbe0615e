package dev.cleave.partition;

import dev.cleave.partition.config.Options;
import dev.cleave.partition.config.Platform;
import dev.cleave.partition.link.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a front end asks the {@link Pipeline} to build.
 *
 * @param provided libraries that the host has already where it runs
 */
public record Request(
    Path application,
    List<Path> classPath,
    List<Path> provided,
    Optional<Path> config,
    Options options,
    Target target,
    Path out) {
  /** Those of the class path, and then the provided ones. */
  public List<Path> libraries() {
    return Stream.concat(classPath.stream(), provided.stream()).toList();
  }

  /** The same for a platform, with the JDK that is named for it. */
  public Request on(Platform platform, Path folder) {
    return new Request(
        application, classPath, provided, config, options.on(platform), target, folder);
  }
}
