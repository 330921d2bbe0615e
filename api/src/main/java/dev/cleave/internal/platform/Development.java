package dev.cleave.internal.platform;

import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.Settings;
import dev.cleave.internal.Whereabouts;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;

/**
 * The platform of an unsplit or inline program. It has a root of its own, since it loads that into
 * the application's heap, and it takes secrets from a folder of plain files too.
 */
final class Development {
  private static final String ZEROS = "0".repeat(64);
  private static final String COUNTER_HEADER = "cleave-counter 1\n";

  private Development() {}

  static Platform open() {
    Settings.forbidInProduction("a program that was not split, or runs inline");
    System.err.println(
        "cleave: warning: insecure: this code runs in no enclave, so sealing, evidence and secrets"
            + " use a development key.");
    String backend = Whereabouts.isInside() ? "inline" : "none";
    try {
      StateFolder state = StateFolder.open(Settings.state()).folder("development");
      Supplies.fromService(plainSecrets());
      return new LocalPlatform(
          new Identity(backend, true, ZEROS, ZEROS, "development", 0),
          FileRoot.open(state),
          state,
          (index, advance) -> count(state, index, advance));
    } catch (IOException e) {
      throw LocalPlatform.failure(e);
    }
  }

  private static long count(Shelf state, int index, boolean advance) throws IOException {
    String name = "counter-" + Integer.toHexString(index);
    byte[] stored = state.read(name);
    long count = 0;
    if (stored != null) {
      PacketReader in = new PacketReader(stored);
      in.header(COUNTER_HEADER);
      count = in.number();
    }
    if (advance) {
      state.replace(name, new Packet().header(COUNTER_HEADER).number(++count).toBytes());
    }
    return count;
  }

  private static Keyring plainSecrets() throws IOException {
    Keyring ring = new Keyring();
    for (Path folder : Settings.paths("secrets")) {
      try (DirectoryStream<Path> secrets = Files.newDirectoryStream(folder)) {
        for (Path secret : secrets) {
          String name = String.valueOf(secret.getFileName());
          if (Identity.isName(name)) {
            NavigableMap<Integer, byte[]> versions = VersionFiles.read(secret);
            ring.put(name, versions, versions.lastKey());
          }
        }
      } catch (FileSystemException e) {
        throw new IOException(
            "CLEAVE_SECRETS names " + folder + ", which is no readable folder.", e);
      }
    }
    return ring;
  }
}
