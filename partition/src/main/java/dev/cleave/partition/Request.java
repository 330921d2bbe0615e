package dev.cleave.partition;

import dev.cleave.partition.config.Options;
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
    Path out) {}
