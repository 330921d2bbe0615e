package dev.cleave.host;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.stream.Stream;

/** An image that lies in a jar. It runs from a copy in a folder that only this user can change. */
final class PackedImage {
  private final Class<?> anchor;
  private final Listing listing;
  private final Path folder;

  private PackedImage(Class<?> anchor, Listing listing, Path cache) {
    this.anchor = anchor;
    this.listing = listing;
    folder = cache.resolve(listing.measurement());
  }

  /** The files are resources beside {@code anchor}. The copy is not yet checked. */
  static PackedImage unpack(Class<?> anchor, Listing listing) throws IOException {
    return ImageCache.choose(
        cache -> {
          PackedImage image = new PackedImage(anchor, listing, cache);
          if (!Files.isDirectory(image.folder)) {
            image.write();
          }
          return image;
        });
  }

  Path folder() {
    return folder;
  }

  /** Replaces a copy that is damaged, as by a cleaner of old temporary files. */
  void renew() throws IOException {
    write();
    listing.verify(folder);
  }

  /** The copy appears whole or not at all, so programs may start together. */
  private void write() throws IOException {
    boolean replacing = Files.exists(folder);
    Path work = Files.createTempDirectory(requireNonNull(folder.getParent()), "unpacking");
    try {
      Path draft = work.resolve("new");
      for (String name : listing.hashes().keySet()) {
        copy(name, draft);
      }
      try {
        if (replacing) {
          Files.move(folder, work.resolve("old"), StandardCopyOption.ATOMIC_MOVE);
        }
        Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
      } catch (FileSystemException e) {
        if (!Files.isDirectory(folder)) {
          throw e;
        }
        // Another program was quicker.
      }
    } finally {
      delete(work);
    }
  }

  private void copy(String name, Path draft) throws IOException {
    Path target = draft.resolve(name).normalize();
    try (InputStream in = anchor.getResourceAsStream(Deployment.IMAGE_FOLDER + "/" + name)) {
      if (in == null || !target.startsWith(draft)) {
        throw new IOException("cannot be filled, as the jar is damaged at " + name);
      }
      Files.createDirectories(requireNonNull(target.getParent()));
      Files.copy(in, target);
    }
  }

  private static void delete(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
