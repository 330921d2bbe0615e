package dev.cleave.host;

import dev.cleave.internal.Settings;
import dev.cleave.internal.platform.Identity;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a back end is told to start.
 *
 * @param signature where to look for the image's {@link ImageSignature}, which it need not have
 * @param hosts for a service: the folder in which the files of further hosts will appear
 */
public record Launch(
    Path image,
    Listing listing,
    List<Path> signature,
    Path state,
    String tpm,
    @Nullable Path hosts) {
  public static final String DEFAULT_TPM = "/dev/tpmrm0";

  /**
   * For an enclave that its host starts. {@code dist} is the folder of the host's jar, if that is a
   * file.
   */
  static Launch ofHost(Path image, Listing listing, @Nullable Path dist) {
    List<Path> signature = Settings.paths("signature");
    // A jar within a Spring Boot jar is no file, but that one is the whole class path.
    Path beside =
        dist != null && dist.getFileSystem().equals(FileSystems.getDefault())
            ? dist.resolve(ImageSignature.FILE)
            : Path.of(System.getProperty("java.class.path", ""))
                .resolveSibling(ImageSignature.FILE);
    if (signature.isEmpty() && Files.exists(beside)) {
      signature = List.of(beside);
    }
    return new Launch(image, listing, signature, Settings.state(), tpmOfSettings(), null);
  }

  public static String tpmOfSettings() {
    return Settings.get("tpm").isEmpty() ? DEFAULT_TPM : Settings.get("tpm");
  }

  /** Who the enclave is. It fails if there are signatures and none is for this image. */
  public Optional<ImageSignature> readSignature() throws IOException {
    for (Path file : signature) {
      ImageSignature read = ImageSignature.read(file);
      if (read.measurement().equals(listing.measurement())) {
        return Optional.of(read);
      }
    }
    if (!signature.isEmpty()) {
      throw new IOException(
          signature.get(0)
              + " signs another image than "
              + listing.measurement()
              + ". Run cleave sign again after each build.");
    }
    return Optional.empty();
  }

  /** The measurement, signer, product and security version, as text. */
  public List<String> identity() throws IOException {
    ImageSignature signed = readSignature().orElse(null);
    return signed == null
        ? List.of(listing.measurement(), Identity.NONE, Identity.NONE, "0")
        : List.of(
            listing.measurement(),
            signed.signer(),
            signed.product(),
            String.valueOf(signed.version()));
  }

  /** Whether a debugger can attach to the image. */
  public boolean isDebug() {
    return listing.hashes().containsKey("runtime/lib/libjdwp.so");
  }

  /** Throws an {@code EnclaveException} if production is set and the image keeps no secret. */
  public void requireFitForProduction() {
    if (isDebug()) {
      Settings.forbidInProduction("a debug image");
    }
  }
}
