package dev.cleave.host;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks an image, which is hashed from the moment that this is made. For one thread. */
final class Verification implements Backend.Check {
  final Deployment deployment;
  final Path image;
  private final Hashing hashing;
  private final @Nullable PackedImage source;

  private Verification(
      Deployment deployment, Path image, Hashing hashing, @Nullable PackedImage source) {
    this.deployment = deployment;
    this.image = image;
    this.hashing = hashing;
    this.source = source;
  }

  static Verification ofFolder(Class<?> anchor, Path image) throws IOException {
    // Hashing is most of a start, so nothing comes before it.
    Hashing hashing = Hashing.start(image);
    return new Verification(Deployment.load(anchor), image, hashing, null);
  }

  static Verification ofPacked(Class<?> anchor) throws IOException {
    Deployment deployment = Deployment.load(anchor);
    PackedImage packed = PackedImage.unpack(anchor, deployment.listing());
    return new Verification(deployment, packed.folder(), Hashing.start(packed.folder()), packed);
  }

  @Override
  public void await() throws IOException {
    try {
      deployment.listing().require(image, hashing);
    } catch (IOException damaged) {
      if (source == null) {
        throw damaged;
      }
      source.renew();
    }
  }
}
