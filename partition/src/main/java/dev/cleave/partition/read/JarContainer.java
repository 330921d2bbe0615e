package dev.cleave.partition.read;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A jar. Its declared sizes are checked before anything is expanded, and enforced while it is. */
final class JarContainer extends Container {
  private static final long MIB = 1 << 20;
  private static final long MAX_ENTRY_BYTES = 256 * MIB;
  private static final long MAX_TOTAL_BYTES = 1024 * MIB;
  private static final int MAX_ENTRIES = 1_000_000;

  private final ZipFile zip;
  private final Map<String, ZipEntry> entries = new LinkedHashMap<>();

  JarContainer(Path path, String label) throws IOException {
    super(path, label);
    zip = new ZipFile(path.toFile());
    try {
      index();
    } catch (BuildFailure e) {
      zip.close();
      throw e;
    }
  }

  private void index() {
    if (zip.size() > MAX_ENTRIES) {
      throw tooLarge(
          path().toString(), "it has " + zip.size() + " entries, and the limit is " + MAX_ENTRIES);
    }
    long total = 0;
    for (ZipEntry entry : Collections.list(zip.entries())) {
      if (entry.getSize() < 0 || entry.getSize() > MAX_ENTRY_BYTES) {
        throw tooLarge(
            place(entry.getName()), expands(entry.getSize(), MAX_ENTRY_BYTES, "one entry"));
      }
      total += entry.getSize();
      entries.put(entry.getName(), entry);
    }
    if (total > MAX_TOTAL_BYTES) {
      throw tooLarge(path().toString(), expands(total, MAX_TOTAL_BYTES, "one jar"));
    }
  }

  private static String expands(long bytes, long limit, String what) {
    return "it expands to "
        + Math.ceilDiv(bytes, MIB)
        + " MiB, and the limit for "
        + what
        + " is "
        + limit / MIB
        + " MiB";
  }

  private static BuildFailure tooLarge(String place, String cause) {
    return new BuildFailure(place, cause, "Keep large data in files beside the jar.");
  }

  @Override
  public List<String> names() {
    return List.copyOf(entries.keySet());
  }

  @Override
  long checksum(String name) {
    return requireNonNull(entries.get(name)).getCrc();
  }

  @Override
  public boolean has(String name) {
    return entries.containsKey(name);
  }

  @Override
  byte[] load(String name) throws IOException {
    ZipEntry entry = requireNonNull(entries.get(name));
    try (InputStream in = zip.getInputStream(entry)) {
      byte[] bytes = in.readNBytes((int) entry.getSize());
      if (in.read() >= 0) {
        throw new ZipException(
            "it expands beyond the " + entry.getSize() + " bytes that it declares");
      }
      CRC32 checksum = new CRC32();
      checksum.update(bytes);
      if (checksum.getValue() != entry.getCrc()) {
        throw new ZipException("its checksum is wrong");
      }
      return bytes;
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
