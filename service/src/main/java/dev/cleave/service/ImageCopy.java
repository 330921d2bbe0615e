package dev.cleave.service;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.cleave.host.Deployment;
import dev.cleave.host.ImageSignature;
import dev.cleave.host.Launch;
import dev.cleave.host.Listing;
import dev.cleave.host.process.ProcessBackend;
import dev.cleave.internal.platform.StateFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Copies an image into the state folder. Only the copy is hashed and run. */
final class ImageCopy {
  private static final String FOLDER = "image";

  private ImageCopy() {}

  static Launch take(Supervisor.Request request, StateFolder state, Users users, Path hosts)
      throws IOException {
    Path source = request.dist().resolve(Deployment.IMAGE_FOLDER);
    if (!Files.isDirectory(source)) {
      throw new IOException(
          "There is no "
              + source
              + " that this user can read. Name the folder that cleave build --out wrote, which has"
              + " that also beside a packed jar.");
    }
    Path signature = request.dist().resolve(ImageSignature.FILE);
    boolean signed = Files.exists(signature, NOFOLLOW_LINKS);
    Path real = source.toRealPath();
    Path copy = state.resolve(FOLDER);
    List<Path> files = walk(real);
    // With an expected measurement, the hash of the copy is the check.
    if (request.expected().isEmpty()) {
      users.requireOutOfReach(source);
      for (Path file : files) {
        users.requireOwn(file, false);
      }
    }
    if (signed) {
      users.requireOutOfReach(signature);
    }
    delete(copy);
    for (Path file : files) {
      copy(file, copy.resolve(real.relativize(file)));
    }
    Listing listing = Listing.of(copy);
    requireFit(listing, request);
    return new Launch(
        copy,
        listing,
        signed ? List.of(signature) : List.of(),
        request.state(),
        request.tpm(),
        hosts);
  }

  private static void requireFit(Listing listing, Supervisor.Request request) throws IOException {
    if (request
        .expected()
        .filter(expected -> !expected.equals(listing.measurement()))
        .isPresent()) {
      throw new IOException(
          "The image has the measurement "
              + listing.measurement()
              + ", and not the expected one. Copy it again from the build.");
    }
    if (!ProcessBackend.runs(listing)) {
      throw new IOException(
          "A service runs its enclave as a process, and this image is for another back end. Build"
              + " it with --backend process.");
    }
  }

  private static void copy(Path from, Path to) throws IOException {
    if (Files.isDirectory(from, NOFOLLOW_LINKS)) {
      Files.createDirectory(to);
    } else if (Files.isRegularFile(from, NOFOLLOW_LINKS)) {
      try (InputStream in = Files.newInputStream(from, NOFOLLOW_LINKS)) {
        Files.copy(in, to);
      }
    } else {
      throw new IOException(
          from + " is a link or a device, which no image has. Copy it again from the build.");
    }
  }

  /** A folder comes before its contents. */
  private static List<Path> walk(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.toList();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private static void delete(Path root) throws IOException {
    if (Files.exists(root, NOFOLLOW_LINKS)) {
      for (Path path : walk(root).reversed()) {
        Files.deleteIfExists(path);
      }
    }
  }
}
