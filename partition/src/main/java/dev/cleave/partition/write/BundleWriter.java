package dev.cleave.partition.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.partition.read.Bundle;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.shred.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.Manifest;

/** Writes a Spring Boot jar or a WAR again, with its classes split and one more library. */
record BundleWriter(Bundle bundle, HostContents contents) {
  /** {@code added} are the entries of that library. */
  void write(Path file, Map<String, byte[]> added) throws IOException {
    Container outer = bundle.outer();
    Manifest manifest = HostContents.manifest(outer);
    HostJars.allowCopies(manifest);
    String own = bundle.libraryFolder() + HostJars.RUNTIME_JAR;
    try (JarWriter jar = new JarWriter(file, true)) {
      jar.add(manifest);
      for (String entry : outer.names()) {
        Container library = bundle.libraries().get(entry);
        if (library != null) {
          // Spring Boot reads a nested jar in place.
          jar.addUncompressed(
              entry,
              contents.isUnchangedJar(library)
                  ? outer.read(entry)
                  : JarWriter.bytesOf(HostContents.manifest(library), contents.of(library)));
        } else if (entry.equals(
            manifest.getMainAttributes().getValue("Spring-Boot-Classpath-Index"))) {
          jar.add(entry, withLine(outer.read(entry), "- \"" + own + "\""));
        } else if (entry.equals(
            manifest.getMainAttributes().getValue("Spring-Boot-Layers-Index"))) {
          // The last layer is the application's, with which this library changes.
          jar.add(entry, withLine(outer.read(entry), "  - \"" + own + "\""));
        } else if (entry.equals(bundle.classFolder())
            || !(entry.startsWith(bundle.classFolder()) || Resources.isStale(entry))) {
          jar.add(entry, outer.read(entry));
        }
      }
      for (Map.Entry<String, byte[]> entry : contents.of(bundle).entrySet()) {
        jar.add(bundle.classFolder() + entry.getKey(), entry.getValue());
      }
      jar.addUncompressed(own, HostJars.runtimeJar(added));
    }
  }

  private static byte[] withLine(byte[] index, String line) {
    return (new String(index, UTF_8).stripTrailing() + "\n" + line + "\n")
        .stripLeading()
        .getBytes(UTF_8);
  }
}
