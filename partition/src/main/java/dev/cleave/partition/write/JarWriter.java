package dev.cleave.partition.write;

import dev.cleave.partition.read.JavaClass;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.Set;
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
    zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
    this.compressed = compressed;
  }

  /** The first entry of a name wins. */
  public void add(String name, byte[] bytes) throws IOException {
    if (!names.add(name)) {
      return;
    }
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(TIME);
    if (!compressed) {
      CRC32 checksum = new CRC32();
      checksum.update(bytes);
      entry.setMethod(ZipEntry.STORED);
      entry.setSize(bytes.length);
      entry.setCrc(checksum.getValue());
    }
    zip.putNextEntry(entry);
    zip.write(bytes);
  }

  public void add(JavaClass type) throws IOException {
    add(type.name() + ".class", type.bytes());
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
