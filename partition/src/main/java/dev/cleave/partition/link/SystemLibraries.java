package dev.cleave.partition.link;

import dev.cleave.host.child.Executable;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.NativeLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The files of this machine's C library that an image needs where it has no system around it.
 *
 * @param loader the dynamic loader, at the path by which programs name it
 * @param libraries by the names under which they are loaded
 * @param locale the part of {@code C.UTF-8} by which the JVM decodes file names. musl needs none.
 */
public record SystemLibraries(
    Path loader, SortedMap<String, Path> libraries, Optional<Path> locale) {
  private static final Path LOCALE = Path.of("/usr/lib/locale/C.utf8/LC_CTYPE");

  /** Refuses a JDK whose C library this machine has not. */
  public static void require(Jdk jdk, String backend) {
    try {
      Executable.read(jdk.folder().resolve("bin/java")).requireThisMachine();
    } catch (IOException e) {
      throw new BuildFailure(
          "--backend " + backend,
          "the image takes its C library from this machine, and the JDK in "
              + jdk.folder()
              + " is for another kind",
          "Build on Linux with the processor and C library of that JDK, as in a container.");
    }
  }

  public static SystemLibraries of(Path image) throws IOException {
    Path loader = Path.of(Executable.read(image.resolve("runtime/bin/java")).loader());
    Set<String> have = new HashSet<>(Set.of(String.valueOf(loader.getFileName())));
    Deque<Path> unread = new ArrayDeque<>();
    try (Stream<Path> files = Files.walk(image)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        String name = String.valueOf(file.getFileName());
        if (name.equals("java") || name.matches(".*\\.so(\\.\\d+)*")) {
          have.add(name);
          unread.add(file);
        }
      }
    }
    List<Path> folders =
        List.of(
            loader.toRealPath().resolveSibling(""),
            Path.of("/usr/lib64"),
            Path.of("/usr/lib"),
            Path.of("/usr/local/lib"));
    SortedMap<String, Path> libraries = new TreeMap<>();
    while (!unread.isEmpty()) {
      for (String name : NativeLibrary.read(unread.remove()).needs()) {
        // One that is not here fails when it is loaded, as it would in the unsplit program.
        if (have.add(name) && !name.contains("/")) {
          folders.stream()
              .map(folder -> folder.resolve(name))
              .filter(Files::isRegularFile)
              .findFirst()
              .ifPresent(
                  found -> {
                    libraries.put(name, found);
                    unread.add(found);
                  });
        }
      }
    }
    return new SystemLibraries(loader, libraries, Optional.of(LOCALE).filter(Files::exists));
  }
}
