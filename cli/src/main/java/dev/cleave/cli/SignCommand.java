package dev.cleave.cli;

import static java.util.Objects.requireNonNull;

import dev.cleave.attest.KeyFiles;
import dev.cleave.host.ImageSignature;
import dev.cleave.internal.platform.Identity;
import dev.cleave.partition.config.Custody;
import dev.cleave.partition.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "sign",
    description =
        "Binds an image's measurement, a product and a security version to the author's key.",
    footer = {
      "",
      "Examples:",
      "  cleave sign dist --key author.key --product vault --security-version 1",
      "  cleave sign --measurement HEX --out enclave.sig --key author.key \\",
      "      --product vault --security-version 1"
    })
final class SignCommand implements Runnable {
  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec command;

  @Parameters(
      arity = "0..1",
      paramLabel = "DIST",
      description = "The folder that cleave build wrote, or a jar that holds its image.")
  private @Nullable Path dist;

  @Option(
      names = "--measurement",
      paramLabel = "HEX",
      description = "Sign this in place of an image, as on a machine that is offline.")
  private @Nullable String measurement;

  @Option(
      names = "--key",
      required = true,
      paramLabel = "FILE",
      description = "From cleave keygen.")
  private Path key = Path.of("");

  @Option(
      names = "--product",
      required = true,
      paramLabel = "NAME",
      description = "Its versions share sealed data.")
  private String product = "";

  @Option(
      names = "--security-version",
      required = true,
      paramLabel = "NUMBER",
      description =
          "Raise it with a security fix: older versions cannot open what newer ones seal.")
  private int version;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Default: enclave.sig beside the image.")
  private @Nullable Path out;

  @Override
  public void run() {
    require(Identity.isName(product), "--product takes " + Identity.NAME_RULE + ".");
    require(
        version >= 0 && version <= Identity.MAX_VERSION,
        "--security-version takes a number from 0 to " + Identity.MAX_VERSION + ".");
    require((dist == null) != (measurement == null), "Give either DIST or --measurement.");
    try {
      KeyPair author = KeyFiles.readPair(key);
      ImageSignature signature =
          new ImageSignature(measured(), product, version, author.getPublic());
      Path file = out != null ? out : besideImage();
      requireReplaceable(file);
      Files.writeString(file, signature.sign(author.getPrivate()));
      System.out.println("Measurement: " + signature.measurement());
      System.out.println(describe(signature));
      System.out.println("Wrote " + Diagnostic.plain(file.toString()));
    } catch (IOException e) {
      throw new Explained(e);
    }
  }

  static String describe(ImageSignature signature) {
    return "Signed by:   %s%s%nProduct:     %s, security version %s"
        .formatted(
            Custody.FINGERPRINT, signature.signer(), signature.product(), signature.version());
  }

  private String measured() {
    if (dist != null) {
      return Dists.measure(dist);
    }
    String hex = requireNonNull(measurement).strip().toLowerCase(Locale.ROOT);
    require(
        hex.matches("[0-9a-f]{64}"),
        "--measurement takes the 64 hex digits that cleave measure prints.");
    return hex;
  }

  private Path besideImage() {
    if (dist == null) {
      return Path.of(ImageSignature.FILE);
    }
    return Files.isDirectory(dist)
        ? dist.resolve(ImageSignature.FILE)
        : dist.resolveSibling(ImageSignature.FILE);
  }

  /** A slip in {@code --out} must not cost the key. */
  private static void requireReplaceable(Path file) throws IOException {
    if (Files.isRegularFile(file) && !file.endsWith(ImageSignature.FILE) && Files.size(file) > 0) {
      try {
        ImageSignature.read(file);
      } catch (IOException e) {
        throw new IOException(file + " exists and is no signature. Give --out another file.", e);
      }
    }
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new ParameterException(command.commandLine(), otherwise);
    }
  }
}
