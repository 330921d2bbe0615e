package dev.cleave.oci.jib;

import com.google.cloud.tools.jib.api.ImageReference;
import com.google.cloud.tools.jib.api.InvalidImageReferenceException;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.RegistryImage;
import com.google.cloud.tools.jib.api.RegistryUnauthorizedException;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.frontend.CredentialRetrieverFactory;
import dev.cleave.internal.Settings;
import dev.cleave.oci.Machine;
import dev.cleave.oci.ServiceImage;
import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.File;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import javax.net.ssl.SSLException;

/** Finds the base that the user named, and says what is wrong with one. */
final class Bases {
  private static final int PATIENCE_MILLIS = 10_000;

  private Bases() {}

  static JibContainerBuilder open(ServiceImage.Request request, Path work) throws IOException {
    String base = request.base();
    // A mistyped file must not be taken for a name, and sent to a registry.
    return new File(base).isFile() || base.matches("[./].*|.*\\.(tar|tgz|tar\\.gz)")
        ? Jib.from(TarImage.at(tar(Path.of(base), request.out(), work)))
        : Jib.from(inRegistry(base, request.insecureRegistry()));
  }

  private static Path tar(Path file, Path out, Path work) throws IOException {
    if (Files.exists(file) && Files.exists(out) && Files.isSameFile(file, out)) {
      throw new BuildFailure(
          "--out " + out, "this would replace the base", "Give --out another file.");
    }
    try {
      return new ImageTar(file).asDockerSaves(work.resolve("base.tar"));
    } catch (IOException e) {
      throw new BuildFailure(
          "--base " + file,
          "this is no tar of an image: " + BuildFailure.describe(e),
          "Give an uncompressed file from docker save, or an OCI archive of one image.");
    }
  }

  private static RegistryImage inRegistry(String base, boolean insecure) {
    ImageReference reference;
    try {
      reference = ImageReference.parse(base);
    } catch (InvalidImageReferenceException e) {
      throw new BuildFailure(
          "--base " + base,
          "this is neither a file nor the reference of an image",
          "Give a tar file, REGISTRY/NAME:TAG or REGISTRY/NAME@sha256:DIGEST.");
    }
    if (!insecure && !reference.isScratch()) {
      requireAnswer(base, reference.getRegistry());
    }
    Path logins =
        Path.of(
            Settings.variable("DOCKER_CONFIG", System.getProperty("user.home") + "/.docker"),
            "config.json");
    return RegistryImage.named(reference)
        .addCredentialRetriever(
            CredentialRetrieverFactory.forImage(reference, _ -> {}).dockerConfig(logins));
  }

  /** Jib would try again and again for a minute, also after a bad certificate. */
  private static void requireAnswer(String base, String registry) {
    try {
      HttpURLConnection connection =
          (HttpURLConnection) URI.create("https://" + registry + "/v2/").toURL().openConnection();
      connection.setConnectTimeout(PATIENCE_MILLIS);
      connection.setReadTimeout(PATIENCE_MILLIS);
      connection.setInstanceFollowRedirects(false);
      connection.getResponseCode();
      connection.disconnect();
    } catch (IOException | IllegalArgumentException e) {
      throw new BuildFailure(
          "--base " + base,
          "the registry " + registry + " cannot be reached: " + e,
          e instanceof SSLException
              ? "Trust its certificate with CLEAVE_OPTS=-Djavax.net.ssl.trustStore=FILE. For a"
                  + " registry without one, add --insecure-registry."
              : "Check its name and the network, or give a tar file.");
    }
  }

  static BuildFailure unusable(String base, Exception failure) {
    Throwable cause =
        failure instanceof ExecutionException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    return new BuildFailure(
        "--base " + base,
        "no image could be made from it: "
            + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""),
        cause instanceof RegistryUnauthorizedException
            ? "Check its name. Log in with docker login, or set DOCKER_CONFIG to a folder with a"
                + " config.json."
            : "Check that the base exists and is whole, and that the disk has room.");
  }

  /** Either fault would show only in the cluster, as a program that cannot be executed. */
  static void requireFit(String base, ImageTar written, Machine machine) throws IOException {
    String wanted = "linux/" + machine.architecture();
    String found = written.platform();
    if (!found.equals(wanted)) {
      throw new BuildFailure(
          "--base " + base,
          "it is for " + found + ", and the enclave is for " + wanted,
          "Give a base for " + wanted + ".");
    }
    try {
      for (String layer : written.layers()) {
        if (written.holds(layer, machine.loader())) {
          return;
        }
      }
    } catch (IOException e) {
      throw unusable(base, e);
    }
    throw new BuildFailure(
        "--base " + base,
        "it has no " + machine.loader() + ", so it cannot run Java",
        "Give a base with glibc, such as Debian's slim image. Alpine has none.");
  }
}
