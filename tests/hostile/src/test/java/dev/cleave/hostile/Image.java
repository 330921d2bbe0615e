package dev.cleave.hostile;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.host.Deployment;
import dev.cleave.hostile.app.Main;
import dev.cleave.partition.Pipeline;
import dev.cleave.partition.Request;
import dev.cleave.partition.config.Options;
import dev.cleave.partition.link.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The application, split once per JVM for the inline back end, and the numbers in its schema. */
final class Image {
  static final int MESSAGE_BYTES = 64 << 10;
  static final int OBJECTS = 2000;
  static final int DEPTH = 200;
  static final int HANDLES = 64;
  static final int THREADS = 4;

  /** Names the classes.jar of an earlier build, so that a fuzzer need not run the pipeline. */
  private static final String PREBUILT = System.getProperty("hostile.image");

  static final Path CLASSES = PREBUILT != null ? Path.of(PREBUILT) : build();

  /** Takes only the generated code from the image, so that tests can name the other classes. */
  static final ClassLoader SHARED = loader(Image.class.getClassLoader());

  static final Schema SCHEMA = schema();

  private Image() {}

  static URLClassLoader loader(ClassLoader parent) {
    try {
      return new URLClassLoader(new URL[] {CLASSES.toUri().toURL()}, parent);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The enclave's profiles and codecs, with no handles issued. */
  static TypeTable types() {
    return new TypeTable(Side.ENCLAVE, SCHEMA, SHARED, new Object());
  }

  static int entry(String part) {
    return only(SCHEMA.entries().stream().map(Schema.EntryLine::name).toList(), part);
  }

  static int only(List<String> names, String part) {
    int[] found =
        IntStream.range(0, names.size()).filter(i -> names.get(i).contains(part)).toArray();
    if (found.length != 1) {
      throw new AssertionError(found.length + " of " + names + " contain " + part);
    }
    return found[0];
  }

  private static Schema schema() {
    try {
      return Schema.parse(Schema.readText(CLASSES.getParent().toFile()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path build() {
    try {
      URL location = Main.class.getProtectionDomain().getCodeSource().getLocation();
      Path classes = Path.of(URI.create(location.toString()));
      Path work = Files.createDirectories(classes.resolveSibling("fixture"));
      Path config =
          Files.writeString(
              work.resolve("cleave.toml"),
              """
              [limits]
              message = "%dK"
              objects = %d
              depth = %d
              handles = %d
              threads = %d
              """
                  .formatted(MESSAGE_BYTES >> 10, OBJECTS, DEPTH, HANDLES, THREADS));
      Target inline =
          Target.all().stream().filter(t -> t.name().equals("inline")).findFirst().orElseThrow();
      Path out = work.resolve("dist");
      Path application = pack(classes, work.resolve("app.jar"));
      Pipeline.build(
          new Request(
              application, List.of(), List.of(), Optional.of(config), Options.NONE, inline, out),
          warning -> {},
          stage -> {});
      return out.resolve(Deployment.IMAGE_FOLDER).resolve("classes.jar");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path pack(Path classes, Path jar) throws IOException {
    String folder = Main.class.getPackageName().replace('.', '/');
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        Stream<Path> files = Files.list(classes.resolve(folder))) {
      for (Path file : files.sorted().toList()) {
        out.putNextEntry(new JarEntry(folder + "/" + file.getFileName()));
        Files.copy(file, out);
      }
    }
    return jar;
  }
}
