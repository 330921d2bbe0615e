package dev.cleave.host.child;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/**
 * What a Linux program needs of a machine, as its ELF header says.
 *
 * @param processor as {@code --target} spells it
 * @param loader the path of its C library's dynamic loader, or nothing if it has none
 */
public record Executable(String processor, String loader) {
  private static final int MAGIC = 0x464c457f;
  private static final int LITTLE_ENDIAN_64 = 0x0102;
  private static final int X86_64 = 62;
  private static final int AARCH64 = 183;
  private static final int PT_INTERP = 3;
  private static final int HEADER_BYTES = 64;
  private static final int SEGMENT_BYTES = 56;
  private static final int LONGEST_PATH = 4096;

  public static Executable read(Path program) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(program.toFile(), "r")) {
      // The offsets are those of Elf64_Ehdr and Elf64_Phdr.
      ByteBuffer header = read(file, 0, HEADER_BYTES);
      if (header.getInt(0) != MAGIC || header.getChar(4) != LITTLE_ENDIAN_64) {
        throw new IOException(program + " is not a 64-bit little-endian Linux program");
      }
      String loader = "";
      for (long i = 0; i < header.getChar(0x38) && loader.isEmpty(); i++) {
        ByteBuffer segment =
            read(file, header.getLong(0x20) + i * header.getChar(0x36), SEGMENT_BYTES);
        if (segment.getInt(0) == PT_INTERP) {
          int length = (int) Math.max(0, Math.min(segment.getLong(0x20), LONGEST_PATH));
          String text = new String(read(file, segment.getLong(8), length).array(), UTF_8);
          loader = text.substring(0, Math.max(0, text.indexOf(0)));
        }
      }
      int machine = header.getChar(18);
      return new Executable(
          machine == X86_64 ? "x64" : machine == AARCH64 ? "aarch64" : "machine" + machine, loader);
    }
  }

  private static ByteBuffer read(RandomAccessFile file, long offset, int length)
      throws IOException {
    byte[] bytes = new byte[length];
    file.seek(offset);
    file.readFully(bytes);
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** That of this JVM. */
  public static String thisProcessor() {
    String name = System.getProperty("os.arch", "");
    return name.equals("amd64") || name.equals("x86_64") ? "x64" : name;
  }

  public String platform() {
    return "linux-" + processor;
  }

  public String libc() {
    return loader.contains("musl") ? "musl" : "glibc";
  }

  /** The kernel would only say "exec format error", or "no such file" of a file that is there. */
  public void requireThisMachine() throws IOException {
    if (!processor.equals(thisProcessor())) {
      String here = "linux-" + thisProcessor();
      throw new IOException(
          "The image is for "
              + platform()
              + ", and this machine is "
              + here
              + ". Deploy the one that cleave build --target "
              + here
              + " makes.");
    }
    if (!loader.isEmpty() && !new File(loader).exists()) {
      throw new IOException(
          "The image is for "
              + platform()
              + " with "
              + libc()
              + ", and this machine"
              + otherLibc()
              + " has no "
              + loader
              + ". Run it on a system with "
              + libc()
              + ", or build it with a JDK for this one.");
    }
  }

  private String otherLibc() {
    try {
      String here = read(Path.of(System.getProperty("java.home", ""), "bin", "java")).libc();
      return here.equals(libc()) ? "" : " uses " + here + " and";
    } catch (IOException unknown) {
      return "";
    }
  }
}
