package dev.cleave.internal.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.EnclaveException;
import dev.cleave.Sealing;
import dev.cleave.internal.Settings;
import dev.cleave.internal.Whereabouts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The platform of an unsplit or inline program. It has a root of its own, since it loads that into
 * the application's heap, and it takes secrets from a folder of plain files too.
 */
final class Development extends LocalPlatform {
  private static final String ZEROS = "0".repeat(64);

  private Development(Identity identity, Root root, StateFolder state) {
    super(identity, root, state);
  }

  static Platform open() {
    System.err.println(
        "cleave: warning: insecure: this code runs in no enclave, so sealing, evidence and secrets"
            + " use a development key.");
    String backend = Whereabouts.isInside() ? "inline" : "none";
    try {
      StateFolder state = StateFolder.open(Settings.state()).folder("development");
      return new Development(
          new Identity(backend, true, ZEROS, ZEROS, "development", 0), FileRoot.open(state), state);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public byte @Nullable [] load(Sealing binding, String name) {
    byte[] provisioned = super.load(binding, name);
    String folder = Settings.get("secrets");
    if (provisioned != null || folder.isEmpty() || !Files.exists(Path.of(folder, name))) {
      return provisioned;
    }
    try {
      byte[] plain = Files.readAllBytes(Path.of(folder, name));
      return Sealer.FOR_SECRETS.seal(plain, binding, name.getBytes(UTF_8));
    } catch (IOException e) {
      throw new EnclaveException("The file " + Path.of(folder, name) + " cannot be read.", e);
    }
  }
}
