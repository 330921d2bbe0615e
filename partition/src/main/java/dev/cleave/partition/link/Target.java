package dev.cleave.partition.link;

import dev.cleave.host.Backend;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.TomlKeys;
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
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/** The build's half of a back end. The host's half is a {@link Backend}. */
public interface Target {
  /** Those that {@code META-INF/services} lists. The first is the default. */
  static List<Target> all() {
    return ServiceLoader.load(Target.class, Target.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .toList();
  }

  /** As {@code --backend} spells it. */
  String name();

  Class<? extends Backend> backend();

  /** This back end with the settings of its own table in {@code cleave.toml}, maybe empty. */
  default Target configured(TomlKeys table) {
    return this;
  }

  /** Refuses, with a {@code BuildFailure}, what it cannot build. It comes before the slow steps. */
  default void check(Config config, Jdk jdk) {}

  /** The files of this machine that go into its images, beside the JDK's. */
  default List<Path> inputs() {
    return List.of();
  }

  /**
   * A policy for {@code cleave verify} that accepts this image alone, by what hardware measures.
   */
  default Optional<String> policy(Path image) throws IOException {
    return Optional.empty();
  }

  /** Whether the image has a JDK, which can then be shredded too. */
  boolean hasOwnJdk();

  /** The runtime's classes whose public methods this back end calls. */
  List<Class<?>> starts(Config config, Plan plan);

  /**
   * The starts of the names of the runtime's classes that it runs, and that no trace has run. A
   * trace is recorded on the default back end.
   */
  default List<String> untraced() {
    return List.of();
  }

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
