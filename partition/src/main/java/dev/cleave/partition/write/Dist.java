package dev.cleave.partition.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.host.Deployment;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.report.Inventory;
import dev.cleave.partition.report.Page;
import dev.cleave.partition.report.Report;
import dev.cleave.partition.report.Sarif;
import dev.cleave.partition.report.Sbom;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The output folder. A build is staged inside it and swapped in at the end, so a failed one leaves
 * the last whole. Only the names that Cleave writes are ever replaced, and only in a folder that
 * Cleave has marked as its own.
 */
public final class Dist implements AutoCloseable {
  private static final String MARKER_TEXT = "cleave-dist 1\n";

  /** What the build was made from, if that was asked for. */
  public static final String INPUTS = ".cleave-inputs";

  private static final String STAGING = ".cleave-staging";
  private static final List<String> OWN =
      List.of(
          Deployment.IMAGE_FOLDER,
          HostJars.LIB,
          HostJars.HOST_JAR,
          HostJars.HOST_WAR,
          Report.FILE_NAME,
          Inventory.FILE_NAME,
          Page.FILE_NAME,
          Sarif.FILE_NAME,
          Sbom.FILE_NAME);

  private final Path folder;
  private final boolean created;
  private final boolean marked;
  private final FileChannel marker;
  private boolean committed;

  private Dist(Path folder) throws IOException {
    this.folder = folder;
    created = !Files.exists(folder);
    marked = Files.exists(folder.resolve(Inputs.DIST_MARKER));
    Files.createDirectories(folder);
    marker =
        FileChannel.open(
            folder.resolve(Inputs.DIST_MARKER),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE);
  }

  /** Refuses, before any work is done, a folder that a build must not write to. */
  public static void check(Path folder, List<Path> inputs) throws IOException {
    if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    String fix = "Give --out a new or empty folder.";
    String place = "--out " + folder.toAbsolutePath().normalize();
    if (!Files.isDirectory(folder)) {
      throw new BuildFailure(folder.toString(), "--out names a file, not a folder", fix);
    }
    try (Stream<Path> contents = Files.list(folder)) {
      if (!Files.exists(folder.resolve(Inputs.DIST_MARKER)) && contents.findAny().isPresent()) {
        throw new BuildFailure(place, "this folder is not empty, and Cleave did not make it", fix);
      }
    }
    Path real = folder.toRealPath();
    for (Path input : inputs) {
      Path source = input.toRealPath();
      if (OWN.stream().anyMatch(name -> source.startsWith(real.resolve(name)))) {
        throw new BuildFailure(
            input.toString(),
            "the build would replace this input, which lies in " + folder,
            "Move it out, or give --out another folder.");
      }
    }
  }

  /** Those that a build wrote, in a fixed order. */
  public static List<Path> files(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path own : OWN.stream().map(folder::resolve).filter(Files::exists).toList()) {
      Folders.walk(own).stream().filter(Files::isRegularFile).sorted().forEach(files::add);
    }
    return files;
  }

  public static Dist open(Path folder) throws IOException {
    Dist dist = new Dist(folder);
    if (dist.marker.tryLock() == null) {
      dist.marker.close();
      throw new BuildFailure(
          folder.toString(),
          "another build is writing to this folder",
          "Wait for it, or give --out another folder.");
    }
    try {
      dist.marker.write(ByteBuffer.wrap(MARKER_TEXT.getBytes(UTF_8)));
      dist.discardStaging();
      Files.createDirectories(dist.staging());
      return dist;
    } catch (IOException e) {
      dist.close();
      throw e;
    }
  }

  /** Where the new build is written. */
  public Path staging() {
    return folder.resolve(STAGING).resolve("new");
  }

  private Path previous() {
    return folder.resolve(STAGING).resolve("old");
  }

  public void commit() throws IOException {
    Files.createDirectories(previous());
    for (String name : OWN) {
      if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
        Files.move(folder.resolve(name), previous().resolve(name));
      }
      if (Files.exists(staging().resolve(name))) {
        Files.move(staging().resolve(name), folder.resolve(name));
      }
    }
    List<String> written = names(folder.resolve(HostJars.LIB));
    keepForeignLibraries(written);
    marker
        .truncate(0)
        .write(ByteBuffer.wrap((MARKER_TEXT + String.join("\n", written)).getBytes(UTF_8)), 0);
    Files.delete(staging());
    committed = true;
  }

  /** The marker lists what the last build put in {@code lib}. Anything else there is the user's. */
  private void keepForeignLibraries(List<String> written) throws IOException {
    ByteBuffer text = ByteBuffer.allocate((int) marker.size());
    marker.read(text, 0);
    List<String> listed = new String(text.array(), UTF_8).lines().toList();
    for (String name : names(previous().resolve(HostJars.LIB))) {
      if (!listed.contains(name) && !written.contains(name)) {
        Files.move(
            previous().resolve(HostJars.LIB).resolve(name),
            Files.createDirectories(folder.resolve(HostJars.LIB)).resolve(name));
      }
    }
  }

  private static List<String> names(Path in) {
    String[] names = in.toFile().list();
    return names == null ? List.of() : Stream.of(names).sorted().toList();
  }

  /**
   * Also undoes a swap that failed or was killed halfway, which left both builds in the staging
   * folder.
   */
  private void discardStaging() throws IOException {
    for (String name : Files.exists(staging()) ? OWN : List.<String>of()) {
      if (Files.exists(previous().resolve(name), LinkOption.NOFOLLOW_LINKS)) {
        Folders.delete(folder.resolve(name));
        Files.move(previous().resolve(name), folder.resolve(name));
      }
    }
    Folders.delete(folder.resolve(STAGING));
  }

  @Override
  public void close() throws IOException {
    try (marker) {
      discardStaging();
      if (!committed && !marked) {
        Files.delete(folder.resolve(Inputs.DIST_MARKER));
      }
      if (!committed && created) {
        Files.delete(folder);
      }
    }
  }
}
