package dev.cleave.partition.backend.vm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Writes an initramfs, in the kernel's format {@code newc}. All of it belongs to root, anyone may
 * read and run it, and it has no times: the same files give the same bytes.
 */
final class Cpio {
  private static final int FOLDER = 040755;
  private static final int FILE = 0100755;

  private final OutputStream out;
  private int inode;

  private Cpio(OutputStream out) {
    this.out = out;
  }

  /** The keys of {@code files}, and {@code empty} folders, are absolute paths in the guest. */
  static void write(Path archive, SortedMap<String, Path> files, String... empty)
      throws IOException {
    SortedSet<String> folders = new TreeSet<>(List.of(empty));
    for (String path : files.keySet()) {
      for (int slash = 0; (slash = path.indexOf('/', slash + 1)) > 0; ) {
        folders.add(path.substring(0, slash));
      }
    }
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(archive))) {
      Cpio cpio = new Cpio(out);
      for (String folder : folders) {
        cpio.add(folder.substring(1), FOLDER, new byte[0]);
      }
      for (Map.Entry<String, Path> file : files.entrySet()) {
        cpio.add(file.getKey().substring(1), FILE, Files.readAllBytes(file.getValue()));
      }
      cpio.add("TRAILER!!!", 0, new byte[0]);
    }
  }

  private void add(String path, int mode, byte[] contents) throws IOException {
    byte[] name = (path + '\0').getBytes(UTF_8);
    StringBuilder header = new StringBuilder("070701");
    // Inode, mode, user, group, links, time, size, four numbers of devices, name's size, checksum.
    for (int field :
        new int[] {++inode, mode, 0, 0, 1, 0, contents.length, 0, 0, 0, 0, name.length, 0}) {
      header.append(String.format(Locale.ROOT, "%08X", field));
    }
    out.write(header.toString().getBytes(UTF_8));
    out.write(name);
    out.write(new byte[-(header.length() + name.length) & 3]);
    out.write(contents);
    out.write(new byte[-contents.length & 3]);
  }
}
