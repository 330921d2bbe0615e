package dev.cleave.partition.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cleave.host.ImageCache;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.read.Table;
import dev.cleave.partition.shred.Kept;
import dev.cleave.partition.shred.Shredded;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A class-data archive for a quick start. It is the same on every run, so it can be measured. */
record Archive(List<String> lines, List<String> options) {
  private static final String FILE = "lib/server/classes.jsa";
  private static final FileTime TIME = FileTime.fromMillis(0);

  /** Of those classes that a start is known to load, the ones that the image has. */
  static Archive of(Shredded shredded, List<String> options) {
    Set<String> present =
        shredded.classes().stream()
            .filter(type -> shredded.moduleOf(type).isPresent())
            .map(Kept::name)
            .collect(Collectors.toSet());
    return new Archive(
        Table.rows(Archive.class, "startup.txt").stream()
            .filter(
                row ->
                    row.getFirst().equals("@lambda-form-invoker")
                        || present.contains(row.get(row.getFirst().startsWith("@") ? 1 : 0)))
            .map(row -> String.join(" ", row))
            .toList(),
        options);
  }

  String key() {
    return String.join("\n", lines) + options;
  }

  private static Path runnableFolder() throws IOException {
    Path folder = Files.createTempDirectory("cleave-archive");
    Path probe = Files.createFile(folder.resolve("probe"));
    if (ImageCache.canRun(probe)) {
      Files.delete(probe);
      return folder;
    }
    Folders.delete(folder);
    try {
      return ImageCache.choose(cache -> Files.createTempDirectory(cache, "archive"));
    } catch (IOException e) {
      throw new BuildFailure(
          "",
          "the build starts the enclave's JVM once, and the temporary folder is mounted noexec",
          String.valueOf(e.getMessage()));
    }
  }

  /**
   * The archive records file times, and its paths must be plain, so it is made in a folder of its
   * own.
   */
  void dump(Path runtime, Path made) throws IOException {
    Path folder = runnableFolder();
    try {
      Folders.copy(runtime, folder);
      Folders.copy(made, folder);
      Files.setLastModifiedTime(folder.resolve("lib/modules"), TIME);
      Files.write(folder.resolve("classes"), lines);
      List<String> command =
          new ArrayList<>(
              List.of(
                  folder.resolve("bin/java").toString(),
                  "-Xshare:dump",
                  "-XX:SharedClassListFile=" + folder.resolve("classes"),
                  "-Xmx256m",
                  "-Xms256m",
                  "-XX:+UseG1GC",
                  "-XX:-UsePerfData"));
      command.addAll(options);
      // The name of the current folder ends up in the archive.
      ProcessBuilder builder =
          new ProcessBuilder(command).directory(new File("/")).redirectErrorStream(true);
      builder.environment().clear();
      builder.environment().put("LC_CTYPE", "C.UTF-8");
      Process process = builder.start();
      String said = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new BuildFailure(
            "",
            "the enclave's JVM did not start: "
                + said.strip().lines().limit(40).collect(joining(" ")),
            "Check that the temporary folder has room and allows programs to run. If it does, this"
                + " is a bug: report it, and build with --shred none meanwhile.");
      }
      Files.createDirectories(made.resolve(FILE).getParent());
      Folders.copy(folder.resolve(FILE), made.resolve(FILE));
    } finally {
      Folders.delete(folder);
    }
  }
}
