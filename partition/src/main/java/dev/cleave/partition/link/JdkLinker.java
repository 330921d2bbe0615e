package dev.cleave.partition.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.boundary.hook.Removed;
import dev.cleave.host.Listing;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.ModuleImage;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Release;
import dev.cleave.partition.shred.Kept;
import dev.cleave.partition.shred.Shredded;
import dev.cleave.partition.write.JarWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Makes an image's runtime: {@code jlink} packs what is left of the modules, and the JVM archives
 * its start.
 */
public final class JdkLinker {
  private static final String MODULES = "lib/modules";

  private static final String GENERATED = "generated";

  private JdkLinker() {}

  /** {@code jlink} writes these anew for each set of modules. */
  public static boolean isGenerated(String className) {
    return className.startsWith("jdk/internal/module/SystemModules$");
  }

  /** Returns the classes that {@code jlink} generated. */
  static List<Kept> link(
      Jdk jdk,
      Shredded shredded,
      Path runtime,
      Optional<Archive> archive,
      Cache cache,
      Consumer<String> progress)
      throws IOException {
    Shredded.JdkPart part = shredded.jdk().orElseThrow();
    JdkFiles.copy(jdk, part.files(), shredded.modules(), runtime);
    Path work = Files.createDirectory(runtime.resolveSibling("linking"));
    String release =
        jdk.release().format() + "MODULES=\"" + String.join(" ", shredded.modules()) + "\"\n";
    StringBuilder key = new StringBuilder(release + archive.map(Archive::key).orElse(""));
    for (String module : shredded.modules()) {
      key.append(Listing.sha256(Files.readAllBytes(writeModule(jdk, shredded, module, work))));
    }
    Path made = work.resolve("made");
    boolean linked = !cache.restore(key.toString(), made);
    if (linked) {
      jlink(work, shredded.modules(), work.resolve("out"));
      Files.createDirectories(made.resolve("lib"));
      extractGenerated(work.resolve("out"), Files.createDirectory(made.resolve(GENERATED)));
      Files.move(work.resolve("out").resolve(MODULES), made.resolve(MODULES));
      Files.writeString(made.resolve(Release.FILE), release);
      if (archive.isPresent()) {
        archive.get().dump(runtime, made);
      }
      cache.store(key.toString(), made);
    }
    List<Kept> generated = new ArrayList<>();
    for (Path file :
        Folders.walk(made.resolve(GENERATED)).stream()
            .filter(Files::isRegularFile)
            .sorted()
            .toList()) {
      generated.add(
          Kept.whole(new JavaClass(new Origin.JdkModule("java.base"), Files.readAllBytes(file))));
    }
    Folders.delete(made.resolve(GENERATED));
    Folders.copy(made, runtime);
    Folders.delete(work);
    ByteBuffer removed =
        ByteBuffer.allocate(Removed.HEADER.length() + Long.BYTES * part.removed().size())
            .put(Removed.HEADER.getBytes(UTF_8));
    part.removed().forEach(removed::putLong);
    Files.write(runtime.resolve(Removed.INDEX), removed.array());
    progress.accept(linked ? "Linked the runtime" : "Reused the linked runtime");
    return generated;
  }

  private static void extractGenerated(Path linked, Path folder) throws IOException {
    ModuleImage image = ModuleImage.open(linked.resolve(MODULES));
    for (String name : image.list("java.base")) {
      if (name.matches("jdk/internal/module/SystemModules(\\$.*|Map)\\.class")) {
        Files.write(
            folder.resolve(name.substring(name.lastIndexOf('/') + 1)),
            image.read("java.base", name));
      }
    }
  }

  private static Path writeModule(Jdk jdk, Shredded shredded, String module, Path folder)
      throws IOException {
    SortedMap<String, byte[]> entries = new TreeMap<>();
    shredded.classes().stream()
        .filter(type -> shredded.moduleOf(type).equals(Optional.of(module)))
        .forEach(type -> entries.put(type.name() + ".class", type.bytes()));
    shredded
        .jdk()
        .orElseThrow()
        .resources()
        .getOrDefault(module, new TreeSet<>())
        .forEach(name -> entries.put(name, jdk.file(module, name)));
    Set<String> packages =
        entries.keySet().stream()
            .filter(name -> name.endsWith(".class"))
            .map(name -> name.substring(0, name.lastIndexOf('/')))
            .collect(Collectors.toSet());
    Set<String> classes =
        shredded.classes().stream()
            .filter(Descriptors::mayName)
            .map(Kept::name)
            .collect(Collectors.toSet());
    entries.put(
        "module-info.class", Descriptors.prune(jdk, module, packages, shredded.modules(), classes));
    Path file = folder.resolve(module + ".jar");
    try (JarWriter jar = new JarWriter(file, false)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        jar.add(entry.getKey(), entry.getValue());
      }
    }
    return file;
  }

  private static void jlink(Path jars, SortedSet<String> modules, Path output) {
    String fix = "Set CLEAVE_JDK to a full JDK 25, such as Eclipse Temurin's.";
    StringWriter said = new StringWriter();
    PrintWriter log = new PrintWriter(said);
    int status =
        java.util.spi.ToolProvider.findFirst("jlink")
            .orElseThrow(
                () -> new BuildFailure(Jdk.home().toString(), "this Java has no jlink", fix))
            // The JDK's ready-made method-handle classes are among those that were shredded.
            .run(
                log,
                log,
                "--module-path",
                jars.toString(),
                "--add-modules",
                String.join(",", modules),
                "--disable-plugin",
                "generate-jli-classes",
                "--output",
                output.toString());
    if (status != 0) {
      throw new BuildFailure(
          Jdk.home().toString(),
          "jlink failed: "
              + said.toString().strip().lines().findFirst().orElse("it gave no reason"),
          "Check that the disk has room. " + fix);
    }
  }
}
