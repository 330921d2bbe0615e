package dev.cleave.partition.report;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds source files in the project that the build runs in, or in its modules. */
final class SourceRoots {
  private static final List<String> USUAL =
      List.of(
          "src/main/java/",
          "src/main/kotlin/",
          "src/main/scala/",
          "src/main/groovy/",
          "src/test/java/",
          "src/test/kotlin/",
          "src/",
          "");
  private static final Set<String> NOT_MODULES = Set.of("src", "target", "build", "node_modules");

  /** These bound the search, as the working folder may be a home folder or the root. */
  private static final int DEEPEST = 4;

  private static final int MOST_FOLDERS = 2000;

  private final File project;
  private final List<String> roots = new ArrayList<>();
  private final Map<String, String> located = new HashMap<>();

  SourceRoots(File project) {
    this.project = project;
  }

  /** Puts the nearest root that has the file before it, if there is one. */
  String locate(String file) {
    if (roots.isEmpty()) {
      search();
    }
    return located.computeIfAbsent(
        file,
        _ ->
            roots.stream()
                .map(root -> root + file)
                .filter(path -> new File(project, path).isFile())
                .findFirst()
                .orElse(file));
  }

  private void search() {
    List<String> level = List.of("");
    for (int depth = 0; depth <= DEEPEST; depth++) {
      for (String module : level) {
        USUAL.stream()
            .map(module::concat)
            .filter(root -> new File(project, root).isDirectory())
            .forEach(roots::add);
      }
      level = level.stream().flatMap(this::modulesIn).limit(MOST_FOLDERS).toList();
    }
  }

  private Stream<String> modulesIn(String folder) {
    return Stream.ofNullable(new File(project, folder).listFiles(File::isDirectory))
        .flatMap(Stream::of)
        .map(File::getName)
        .filter(name -> !name.startsWith(".") && !NOT_MODULES.contains(name))
        .sorted()
        .map(name -> folder + name + "/");
  }
}
