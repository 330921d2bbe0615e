package dev.cleave.partition.link;

import dev.cleave.host.Backend;
import dev.cleave.partition.config.Config;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;

/** The build's half of a back end. The host's half is a {@link Backend}. */
public interface Target {
  static List<Target> all() {
    return List.of(new ProcessTarget(), new InlineTarget());
  }

  /** As {@code --backend} spells it. */
  String name();

  Class<? extends Backend> backend();

  /** The runtime's classes whose public methods this back end calls. */
  List<Class<?>> starts();

  /** Adds to an image, which holds {@code classes.jar}, whatever else runs it. */
  void complete(Path image, Config config, SortedSet<String> modules, Cache cache)
      throws IOException;
}
