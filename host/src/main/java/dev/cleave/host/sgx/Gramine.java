package dev.cleave.host.sgx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cleave.host.child.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An installation of Gramine.
 *
 * @param command the script that starts an application
 * @param libraryOs the part of Gramine that a manifest names and measures
 */
public record Gramine(Path command, Path libraryOs) {
  public static final String SGX = "gramine-sgx";
  public static final String DIRECT = "gramine-direct";
  public static final String INSTALL =
      "Install the package gramine, 1.9 or later, from packages.gramineproject.io.";

  /** The line of the script that names the folder beside the library OS. */
  private static final String FOLDER_LINE = "HOST_PAL_PATH=";

  /** The exception says what is wrong, and {@link #INSTALL} mends it. */
  public static Gramine find(String name) throws IOException {
    Path command =
        Programs.find(name).orElseThrow(() -> new IOException(name + " is not on the PATH"));
    for (String line : Files.readAllLines(command, ISO_8859_1)) {
      if (line.startsWith(FOLDER_LINE + "/")) {
        Path libraryOs =
            Path.of(line.substring(FOLDER_LINE.length())).resolveSibling("libsysdb.so");
        if (Files.isReadable(libraryOs)) {
          return new Gramine(command, libraryOs);
        }
      }
    }
    throw new IOException(command + " does not lead to Gramine's libsysdb.so");
  }
}
