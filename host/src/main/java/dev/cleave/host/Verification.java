package dev.cleave.host;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks an image in the background. */
final class Verification extends Thread implements Backend.Check {
  private final Listing listing;
  private final Path image;
  private @Nullable IOException failure = new IOException("The image could not be hashed.");

  Verification(Listing listing, Path image) {
    super("cleave-verify");
    this.listing = listing;
    this.image = image;
    setDaemon(true);
  }

  @Override
  public void run() {
    try {
      listing.verify(image);
      failure = null;
    } catch (IOException e) {
      failure = e;
    }
  }

  @Override
  public void await() throws IOException {
    Hashing.await(this);
    if (failure != null) {
      throw failure;
    }
  }
}
