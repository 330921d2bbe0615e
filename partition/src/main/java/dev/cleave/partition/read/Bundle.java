package dev.cleave.partition.read;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.Manifest;

/** A Spring Boot jar or a WAR: a jar with a class folder and its libraries inside it. */
public final class Bundle extends Container {
  private static final List<String> ROOTS = List.of("BOOT-INF/", "WEB-INF/");

  private final Container outer;
  private final String root;
  private final Path unpacked;

  /** By their entries in the outer jar. */
  private final Map<String, Container> libraries = new LinkedHashMap<>();

  private Bundle(Container outer, String root) throws IOException {
    super(outer.path(), outer.place(root + "classes"));
    this.outer = outer;
    this.root = root;
    unpacked = Files.createTempDirectory("cleave-libraries");
  }

  /** The container itself, unless it nests its classes or libraries. */
  static Container unwrap(Container outer) {
    for (String root : ROOTS) {
      if (outer.names().stream()
          .anyMatch(name -> name.matches(root + "(classes/.*\\.class|lib/.*\\.jar)"))) {
        try {
          return new Bundle(outer, root).withLibraries();
        } catch (IOException e) {
          throw new BuildFailure(
              outer.path().toString(),
              "its libraries cannot be unpacked (" + BuildFailure.describe(e) + ")",
              "Make room in the temporary folder, or name another, as in"
                  + " CLEAVE_OPTS=-Djava.io.tmpdir=DIR.");
        }
      }
    }
    return outer;
  }

  private Bundle withLibraries() throws IOException {
    try {
      for (String entry : outer.names()) {
        if (entry.matches(root + "lib(-provided)?/[^/\\x00]+\\.jar")) {
          Path folder = Files.createDirectory(unpacked.resolve(Integer.toString(libraries.size())));
          Path file =
              Files.write(
                  folder.resolve(entry.substring(entry.lastIndexOf('/') + 1)), outer.read(entry));
          libraries.put(entry, Container.open(file, outer.place(entry)));
        }
      }
      return this;
    } catch (IOException | BuildFailure e) {
      close();
      throw e;
    }
  }

  /** The file as a whole. */
  public Container outer() {
    return outer;
  }

  public Map<String, Container> libraries() {
    return Collections.unmodifiableMap(libraries);
  }

  public String classFolder() {
    return root + "classes/";
  }

  public String libraryFolder() {
    return root + "lib/";
  }

  public boolean isWar() {
    return root.equals("WEB-INF/");
  }

  @Override
  public List<String> names() {
    return outer.names().stream()
        .filter(name -> name.startsWith(classFolder()) && !name.equals(classFolder()))
        .map(name -> name.substring(classFolder().length()))
        .toList();
  }

  @Override
  public long checksum() {
    return outer.checksum();
  }

  @Override
  public boolean has(String name) {
    return outer.has(classFolder() + name);
  }

  @Override
  byte[] load(String name) throws IOException {
    return outer.load(classFolder() + name);
  }

  /** The outer {@code Main-Class} is Spring Boot's launcher, which starts the application's. */
  @Override
  public Manifest manifest() {
    Manifest manifest = new Manifest();
    Optional.ofNullable(outer.manifest().getMainAttributes().getValue("Start-Class"))
        .ifPresent(start -> manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, start));
    return manifest;
  }

  @Override
  public void close() throws IOException {
    for (Container library : libraries.values()) {
      library.close();
    }
    outer.close();
    Folders.delete(unpacked);
  }
}
