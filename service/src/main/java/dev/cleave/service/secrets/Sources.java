package dev.cleave.service.secrets;

import java.nio.file.FileSystemException;
import java.io.IOException;
import dev.cleave.internal.platform.Keyring;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/** A list of secrets. It is read anew for each fetch, so it may change while a service runs. */
public interface Sources {
  /**
   * One secret.
   *
   * @param current the version for new data. By default it is the highest.
   */
  record Secret(String name, Source source, Optional<Integer> current) {}

  List<Secret> list() throws IOException;

  /** Gives all of them, or fails. */
  default Keyring fetch(Source.Guard guard) throws IOException {
    Keyring ring = new Keyring();
    for (Secret secret : list()) {
      try {
        NavigableMap<Integer, byte[]> versions = secret.source().fetch(guard);
        int current = secret.current().orElse(versions.lastKey());
        if (!versions.containsKey(current)) {
          throw new IOException(
              "Its current version is set to " + current + ", and it has only " + versions.keySet() + ".");
        }
        ring.put(secret.name(), versions, current);
      } catch (IOException e) {
        throw new IOException(
            "The secret " + secret.name() + " cannot be fetched. "
                + (e instanceof FileSystemException file
                    ? file.getFile() + " is missing, or closed to this user."
                    : e.getMessage()),
            e);
      }
    }
    return ring;
  }
}
