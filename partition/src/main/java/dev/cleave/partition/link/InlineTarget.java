package dev.cleave.partition.link;

import dev.cleave.boundary.inside.Inside;
import dev.cleave.host.Backend;
import dev.cleave.host.inline.InlineBackend;
import dev.cleave.partition.config.Config;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;

/** The host's own JVM runs the classes, so the image needs nothing more. */
final class InlineTarget implements Target {
  @Override
  public String name() {
    return "inline";
  }

  @Override
  public Class<? extends Backend> backend() {
    return InlineBackend.class;
  }

  @Override
  public List<Class<?>> starts() {
    return List.of(Inside.class);
  }

  @Override
  public void complete(Path image, Config config, SortedSet<String> modules, Cache cache) {}
}
