package dev.cleave.host;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks an image, which is hashed from the moment that this is made. For one thread. */
final class Verification implements Backend.Check {
  private final Path image;
  private final Hashing hashing;
  private @Nullable Listing expected;

  Verification(Path image) {
    this.image = image;
    hashing = Hashing.start(image);
  }

  /** Must come before {@link #await}. */
  Verification expecting(Listing listing) {
    expected = listing;
    return this;
  }

  @Override
  public void await() throws IOException {
    requireNonNull(expected).require(image, hashing);
  }
}
