package dev.cleave.service.secrets;

import dev.cleave.internal.platform.Keyring;
import java.io.IOException;
import java.nio.file.FileSystemException;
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
  record Secret(String name, Source source, Optional<Integer> current) {
    /** Puts it into the ring, and returns its versions. */
    public NavigableMap<Integer, byte[]> fetchInto(Keyring ring, Source.Guard guard)
        throws IOException {
      try {
        NavigableMap<Integer, byte[]> versions = source.fetch(guard);
        int chosen = current.orElse(versions.lastKey());
        if (!versions.containsKey(chosen)) {
          throw new IOException(
              "Its current version is set to "
                  + chosen
                  + ", and it has only "
                  + versions.keySet()
                  + ".");
        }
        ring.put(name, versions, chosen);
        return versions;
      } catch (IOException e) {
        throw new IOException(
            "The secret "
                + name
                + " cannot be fetched. "
                + (e instanceof FileSystemException file
                    ? file.getFile() + " is missing, or closed to this user."
                    : e.getMessage()),
            e);
      }
    }
  }

  List<Secret> list() throws IOException;

  /** Gives all of them, or fails. */
  default Keyring fetch(Source.Guard guard) throws IOException {
    Keyring ring = new Keyring();
    for (Secret secret : list()) {
      secret.fetchInto(ring, guard);
    }
    return ring;
  }
}
