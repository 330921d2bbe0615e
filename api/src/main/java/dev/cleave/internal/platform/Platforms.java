package dev.cleave.internal.platform;

import dev.cleave.EnclaveException;
import org.jspecify.annotations.Nullable;

/** Finds this program's platform. */
public final class Platforms {
  /**
   * Set in every image with a JVM of its own, to whether it has a platform. It is a property, so
   * that an image loses the code for what it lacks.
   */
  public static final String PROPERTY = "cleave.platform";

  /** Set where the root is sealed to a TPM, so that other images lose that code. */
  public static final String TPM_PROPERTY = "cleave.sealing.tpm";

  private static @Nullable Platform platform;

  private Platforms() {}

  /** Only the first counts, and that is the runtime's. */
  public static synchronized void install(Platform first) {
    if (platform == null) {
      platform = first;
    }
  }

  public static synchronized Platform current() {
    Platform known = platform;
    if (known != null) {
      return known;
    }
    if (System.getProperty(PROPERTY) != null) {
      throw new EnclaveException(
          "The build saw no use of sealing, evidence or secrets, so this image has none. List the"
              + " class that uses them under keep in cleave.toml.");
    }
    platform = Development.open();
    return platform;
  }
}
