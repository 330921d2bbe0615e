package dev.cleave.partition.read;

import static java.util.stream.Collectors.joining;

import dev.cleave.partition.disk.Cache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The modules of the JDK that runs the build. */
final class RunningModules implements JdkModules {
  private final FileSystem image = FileSystems.getFileSystem(URI.create("jrt:/"));
  private final Map<String, List<String>> listings = new HashMap<>();

  @Override
  public List<ModuleDescriptor> descriptors() {
    return ModuleFinder.ofSystem().findAll().stream().map(ModuleReference::descriptor).toList();
  }

  @Override
  public byte[] read(String module, String name) throws IOException {
    return Files.readAllBytes(image.getPath("/modules", module, name));
  }

  @Override
  public List<String> list(String module) {
    return listings.computeIfAbsent(
        module,
        _ ->
            Cache.standard()
                .text("files-" + module, text -> text.endsWith("\n\n"), () -> search(module))
                .lines()
                .filter(line -> !line.isEmpty())
                .toList());
  }

  /** Slow, since the JDK goes through the files of all its modules for it. */
  private static String search(String module) {
    try (ModuleReader reader = ModuleFinder.ofSystem().find(module).orElseThrow().open();
        Stream<String> files = reader.list()) {
      return files.sorted().collect(joining("\n", "", "\n\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
