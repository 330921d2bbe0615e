package dev.cleave.partition.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Reads a JDK's {@code lib/modules}. The JDK's own way to read another's would run the code in that
 * one's {@code jrt-fs.jar}.
 *
 * <p>The file has a header of seven ints, two tables of an int for each entry, the entries'
 * attributes, their strings, and then the contents. The second table locates the attributes.
 */
public final class ModuleImage implements JdkModules {
  private static final int MAGIC = 0xcafedada;
  private static final int VERSION = 1 << 16;
  private static final int HEADER_BYTES = 28;

  // The kinds of attribute.
  private static final int MODULE = 1;
  private static final int FOLDER = 2;
  private static final int STEM = 3;
  private static final int EXTENSION = 4;
  private static final int OFFSET = 5;
  private static final int COMPRESSED_SIZE = 6;
  private static final int SIZE = 7;

  /** These hold the folders of the {@code jrt} file system. */
  private static final Set<String> NOT_MODULES = Set.of("", "modules", "packages");

  private final ByteBuffer file;
  private final int strings;
  private final Map<String, SortedMap<String, ByteBuffer>> contents = new TreeMap<>();
  private final List<ModuleDescriptor> descriptors = new ArrayList<>();

  public static ModuleImage open(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      return new ModuleImage(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
    } catch (RuntimeException e) {
      throw new IOException("it is damaged", e);
    }
  }

  private ModuleImage(ByteBuffer bytes) throws IOException {
    file = bytes.order(ByteOrder.LITTLE_ENDIAN);
    if (file.getInt(0) != MAGIC || file.getInt(4) != VERSION) {
      throw new IOException("it is not in the format of JDK 25");
    }
    int count = file.getInt(16);
    int table = HEADER_BYTES + Integer.BYTES * count;
    int attributes = table + Integer.BYTES * count;
    strings = attributes + file.getInt(20);
    int data = strings + file.getInt(24);
    for (int i = 0; i < count; i++) {
      add(attributesAt(attributes + file.getInt(table + Integer.BYTES * i)), data);
    }
    for (String module : contents.keySet()) {
      descriptors.add(
          ModuleDescriptor.read(
              ByteBuffer.wrap(read(module, "module-info.class")), () -> packages(module)));
    }
  }

  /** Each is a byte with its kind and length, and then a big-endian number. Kind 0 ends them. */
  private int[] attributesAt(int start) {
    int[] values = new int[SIZE + 1];
    for (int at = start, head; (head = Byte.toUnsignedInt(file.get(at++))) >> 3 != 0; ) {
      long value = 0;
      for (int i = 0; i <= (head & 7); i++) {
        value = value << Byte.SIZE | Byte.toUnsignedInt(file.get(at++));
      }
      values[head >> 3] = Math.toIntExact(value);
    }
    return values;
  }

  private void add(int[] entry, int data) throws IOException {
    String module = string(entry[MODULE]);
    if (NOT_MODULES.contains(module)) {
      return;
    }
    if (entry[COMPRESSED_SIZE] != 0) {
      throw new IOException("it is compressed, as in some JREs");
    }
    String name =
        (entry[FOLDER] == 0 ? "" : string(entry[FOLDER]) + "/")
            + string(entry[STEM])
            + (entry[EXTENSION] == 0 ? "" : "." + string(entry[EXTENSION]));
    contents
        .computeIfAbsent(module, _ -> new TreeMap<>())
        .put(name, file.slice(data + entry[OFFSET], entry[SIZE]));
  }

  private String string(int offset) {
    int length = 0;
    while (file.get(strings + offset + length) != 0) {
      length++;
    }
    byte[] bytes = new byte[length];
    file.get(strings + offset, bytes);
    return new String(bytes, UTF_8);
  }

  private Set<String> packages(String module) {
    return requireNonNull(contents.get(module)).keySet().stream()
        .filter(name -> name.endsWith(".class") && name.contains("/"))
        .map(name -> name.substring(0, name.lastIndexOf('/')).replace('/', '.'))
        .collect(Collectors.toSet());
  }

  @Override
  public List<ModuleDescriptor> descriptors() {
    return Collections.unmodifiableList(descriptors);
  }

  @Override
  public List<String> list(String module) {
    return List.copyOf(contents.getOrDefault(module, Collections.emptySortedMap()).keySet());
  }

  @Override
  public byte[] read(String module, String name) throws IOException {
    ByteBuffer found = contents.getOrDefault(module, Collections.emptySortedMap()).get(name);
    if (found == null) {
      throw new NoSuchFileException(module + "/" + name);
    }
    byte[] bytes = new byte[found.capacity()];
    found.get(0, bytes);
    return bytes;
  }
}
