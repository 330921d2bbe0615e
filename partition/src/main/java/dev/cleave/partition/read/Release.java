package dev.cleave.partition.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Which build of whose JDK a folder holds.
 *
 * @param version with the build number, such as {@code 25.0.3+9-LTS}
 * @param vendorVersion the vendor's own name for it, or nothing
 */
public record Release(String vendor, String version, String vendorVersion) {
  public static final String FILE = "release";

  static Release running() {
    try {
      // The file comes first, so that a JDK is called the same when it is a target's.
      return read(Jdk.home());
    } catch (IOException e) {
      return new Release(
          System.getProperty("java.vendor", ""),
          Runtime.version().toString(),
          System.getProperty("java.vendor.version", ""));
    }
  }

  static Release read(Path home) throws IOException {
    Map<String, String> values = new HashMap<>();
    new String(Files.readAllBytes(home.resolve(FILE)), UTF_8)
        .lines()
        .map(line -> line.split("=", 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> values.put(parts[0], parts[1].replace("\"", "").strip()));
    String version = values.getOrDefault("JAVA_RUNTIME_VERSION", values.get("JAVA_VERSION"));
    if (version == null) {
      throw new IOException("its " + FILE + " file names no version");
    }
    return new Release(
        values.getOrDefault("IMPLEMENTOR", "N/A"),
        version,
        values.getOrDefault("IMPLEMENTOR_VERSION", ""));
  }

  /** Without the build, such as {@code 25.0.3}. */
  public String number() {
    return version.replaceFirst("[^\\d.].*", "");
  }

  /** As the file has it, which is where scanners look. */
  public String format() {
    return "IMPLEMENTOR=\"%s\"\nIMPLEMENTOR_VERSION=\"%s\"\nJAVA_RUNTIME_VERSION=\"%s\"\nJAVA_VERSION=\"%s\"\n"
        .formatted(vendor, vendorVersion, version, number());
  }

  @Override
  public String toString() {
    return version + " by " + vendor;
  }
}
