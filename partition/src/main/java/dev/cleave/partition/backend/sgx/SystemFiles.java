package dev.cleave.partition.backend.sgx;

import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.link.SystemLibraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Puts into an image the system files that decide what code its JVM loads. The manifest mounts them
 * over the host's, which could otherwise be let in by a wide grant.
 */
final class SystemFiles {
  static final String LIBRARIES = "system/lib";
  static final String INTERFACES = "system/if_inet6";

  /** By the names of the files of {@code /etc} that they hide. */
  static final Map<String, String> SETTINGS =
      Map.of("ld.so.preload", "", "ld.so.cache", "", "nsswitch.conf", "hosts: files dns\n");

  /** The JDK uses IPv6 only if this file has a line, and Gramine has no such file. */
  private static final String LOOPBACK = "00000000000000000000000000000001 01 80 10 80 lo\n";

  private SystemFiles() {}

  static String setting(String name) {
    return "system/" + name;
  }

  /** The libraries in {@code preferred} take the place of this machine's. */
  static void write(Path image, Optional<Path> preferred) throws IOException {
    SystemLibraries system = SystemLibraries.of(image);
    Map<String, Path> libraries = new HashMap<>(system.libraries());
    libraries.put(String.valueOf(system.loader().getFileName()), system.loader());
    Path folder = Files.createDirectories(image.resolve(LIBRARIES));
    for (Map.Entry<String, Path> library : libraries.entrySet()) {
      Path source =
          preferred
              .map(other -> other.resolve(library.getKey()))
              .filter(Files::exists)
              .orElse(library.getValue());
      Folders.copy(source.toRealPath(), folder.resolve(library.getKey()));
    }
    if (system.locale().isPresent()) {
      Path locale = Files.createDirectories(folder.resolve("locale/C.utf8"));
      Folders.copy(system.locale().get(), locale.resolve("LC_CTYPE"));
    }
    for (Map.Entry<String, String> file : SETTINGS.entrySet()) {
      Files.writeString(image.resolve(setting(file.getKey())), file.getValue());
    }
    Files.writeString(image.resolve(INTERFACES), LOOPBACK);
  }
}
