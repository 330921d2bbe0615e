package dev.cleave.partition.backend.inline;

import dev.cleave.boundary.inside.Inside;
import dev.cleave.host.Backend;
import dev.cleave.host.inline.InlineBackend;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.shred.Kept;
import dev.cleave.partition.shred.Shredded;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** The host's own JVM runs the classes, so the image needs nothing more. */
public final class InlineTarget implements Target {
  @Override
  public String name() {
    return "inline";
  }

  @Override
  public Class<? extends Backend> backend() {
    return InlineBackend.class;
  }

  @Override
  public boolean hasOwnJdk() {
    return false;
  }

  @Override
  public List<Class<?>> starts(Config config, Plan plan) {
    return List.of(Inside.class);
  }

  @Override
  public List<Kept> complete(
      Path image,
      Config config,
      Plan plan,
      Jdk jdk,
      Shredded shredded,
      Cache cache,
      Consumer<String> progress) {
    return List.of();
  }
}
