package dev.cleave.partition.write;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a jar whose bytes depend on its entries alone. */
public final class JarWriter implements AutoCloseable {
  private static final LocalDateTime TIME = LocalDateTime.of(1980, 2, 1, 0, 0);

  private final ZipOutputStream zip;
  private final boolean compressed;
  private final Set<String> names = new HashSet<>();

  /** What is measured is stored uncompressed, because versions of zlib compress differently. */
  public JarWriter(Path file, boolean compressed) throws IOException {
    this(new BufferedOutputStream(Files.newOutputStream(file)), compressed);
  }

  private JarWriter(OutputStream out, boolean compressed) {
    zip = new ZipOutputStream(out);
    this.compressed = compressed;
  }

  static byte[] bytesOf(Manifest manifest, Map<String, byte[]> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarWriter jar = new JarWriter(bytes, true)) {
      jar.add(manifest);
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        jar.add(entry.getKey(), entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  void add(Manifest manifest) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    manifest.write(text);
    add(JarFile.MANIFEST_NAME, text.toByteArray());
  }

  /** The first entry of a name wins. */
  public void add(String name, byte[] bytes) throws IOException {
    add(name, bytes, compressed);
  }

  void addUncompressed(String name, byte[] bytes) throws IOException {
    add(name, bytes, false);
  }

  private void add(String name, byte[] bytes, boolean compress) throws IOException {
    if (!names.add(name)) {
      return;
    }
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(TIME);
    if (!compress) {
      CRC32 checksum = new CRC32();
      checksum.update(bytes);
      entry.setMethod(ZipEntry.STORED);
      entry.setSize(bytes.length);
      entry.setCrc(checksum.getValue());
    }
    zip.putNextEntry(entry);
    zip.write(bytes);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
