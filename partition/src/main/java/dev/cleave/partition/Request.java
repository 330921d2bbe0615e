package dev.cleave.partition;

import dev.cleave.partition.config.Options;
import dev.cleave.partition.config.Platform;
import dev.cleave.partition.link.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What a front end asks the {@link Pipeline} to build. */
public record Request(
    Path application,
    List<Path> classPath,
    Optional<Path> config,
    Options options,
    Target target,
    Path out) {
  /** The same for a platform, with the JDK that is named for it. */
  public Request on(Platform platform, Path folder) {
    return new Request(application, classPath, config, options.on(platform), target, folder);
  }
}
