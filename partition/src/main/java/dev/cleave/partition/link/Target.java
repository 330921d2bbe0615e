package dev.cleave.partition.link;

import dev.cleave.host.Backend;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.doctor.Finding;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.shred.Kept;
import dev.cleave.partition.shred.Shredded;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The build's half of a back end. The host's half is a {@link Backend}. */
public interface Target {
  static List<Target> all() {
    return List.of(new ProcessTarget(), new InlineTarget());
  }

  /** As {@code --backend} spells it. */
  String name();

  Class<? extends Backend> backend();

  /** Whether the image has a JDK, which can then be shredded too. */
  boolean hasOwnJdk();

  /** The runtime's classes whose public methods this back end calls. */
  List<Class<?>> starts(Config config, Plan plan);

  /** Checks what it needs of this machine. */
  default List<Finding> examine() {
    return List.of();
  }

  /** The system properties that it sets. */
  default Map<String, String> properties(Config config, Plan plan) {
    return Map.of();
  }

  /**
   * Adds to an image, which holds {@code classes.jar}, whatever else runs it. Returns the classes
   * that were generated on the way.
   */
  List<Kept> complete(
      Path image,
      Config config,
      Plan plan,
      Jdk jdk,
      Shredded shredded,
      Cache cache,
      Consumer<String> progress)
      throws IOException;
}
