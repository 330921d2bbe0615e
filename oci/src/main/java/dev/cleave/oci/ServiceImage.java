package dev.cleave.oci;

import static java.util.Objects.requireNonNull;

import dev.cleave.host.Deployment;
import dev.cleave.host.ImageSignature;
import dev.cleave.host.Listing;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/** Writes the container image in which {@code cleave serve} runs one signed enclave. */
public final class ServiceImage {
  /**
   * What the user asked for.
   *
   * @param tool the command's own jar
   * @param base a tar file, or the reference of an image in a registry
   * @param java a runtime to copy, in place of one linked from the tool's JDK
   */
  public record Request(
      Path dist,
      Path tool,
      String base,
      boolean insecureRegistry,
      Optional<Path> java,
      String name,
      Path out) {}

  /** The digest is that of the image's manifest. */
  public record Written(ImageSignature signature, String digest) {}

  private ServiceImage() {}

  /** The file appears whole or not at all. */
  public static Written write(Request request) throws IOException {
    Machine machine = machine(request.dist());
    ImageSignature signature = signature(request.dist());
    ServiceJava.requireFit(request.java(), machine);
    Path out = request.out().toAbsolutePath();
    if (Files.exists(out) && !Files.isRegularFile(out)) {
      throw new BuildFailure(
          out.toString(), "this is no regular file", "Give --out a file, such as service.tar.");
    }
    Path folder = Files.createDirectories(requireNonNull(out.getParent()));
    Path work = Files.createTempDirectory(folder, ".cleave-oci");
    try (JibLoader jib = JibLoader.beside(request.tool())) {
      Assembler.Base base =
          jib.assembler().open(request, machine, Files.createDirectory(work.resolve("jib")));
      Path java = request.java().orElseGet(() -> ServiceJava.link(work.resolve("java")));
      Path draft = work.resolve("image.tar");
      String digest =
          base.write(Contents.of(java, request.tool(), request.dist(), signature), draft);
      Files.move(draft, out, StandardCopyOption.ATOMIC_MOVE);
      return new Written(signature, digest);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } finally {
      Folders.delete(work);
    }
  }

  private static Machine machine(Path dist) throws IOException {
    Path image = dist.resolve(Deployment.IMAGE_FOLDER);
    if (!Files.isDirectory(image)) {
      throw new BuildFailure(
          dist.toString(),
          "there is no folder " + Deployment.IMAGE_FOLDER + " here",
          "Name the folder that cleave build --out wrote.");
    }
    Optional<Machine> machine = Machine.ofJava(image.resolve("runtime"));
    if (machine.isEmpty()) {
      throw new BuildFailure(
          dist.toString(),
          "this image has no Linux runtime of its own",
          "Build it with --backend process.");
    }
    if (Files.readString(image.resolve("enclave.options"))
        .contains("-D" + dev.cleave.enclave.Main.DEBUG_PROPERTY + "=true")) {
      throw new BuildFailure(
          dist.toString(),
          "this is a debug image, which keeps no secret",
          "Build without --debug.");
    }
    return machine.get();
  }

  private static ImageSignature signature(Path dist) throws IOException {
    Path file = dist.resolve(ImageSignature.FILE);
    if (!Files.exists(file)) {
      throw new BuildFailure(
          dist.toString(), "this image is not signed", "Run cleave sign on it first.");
    }
    ImageSignature signature = ImageSignature.read(file);
    String measurement = Listing.of(dist.resolve(Deployment.IMAGE_FOLDER)).measurement();
    if (!signature.measurement().equals(measurement)) {
      throw new BuildFailure(
          file.toString(),
          "it signs another image than " + measurement,
          "Run cleave sign again after each build.");
    }
    return signature;
  }
}
