package dev.cleave.partition.backend.vm.measure;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The setup header of a bzImage, as Linux's x86 boot protocol lays it out. */
public final class KernelHeader {
  private static final String PLACE = "the guest's kernel";
  private static final Pattern RELEASE = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})\\S*");

  private static final int SETUP = 0x200;
  private static final int MAGIC = 0x202;
  private static final int VERSION_POINTER = 0x20e;
  private static final int TYPE_OF_LOADER = 0x210;
  private static final int LOAD_FLAGS = 0x211;
  private static final int RAMDISK_IMAGE = 0x218;
  private static final int RAMDISK_SIZE = 0x21c;
  private static final int HEAP_END = 0x224;
  private static final int COMMAND_LINE = 0x228;
  private static final int CAN_USE_HEAP = 0x80;

  // What QEMU chooses.
  private static final int QEMU = 0xb0;
  private static final int SETUP_ADDRESS = 0x10000;
  private static final int COMMAND_LINE_ADDRESS = 0x20000;
  private static final long FIRMWARE_TABLES_BYTES = 0x28000;
  private static final long SPLIT_FROM = 0xb000_0000L;
  private static final long LOW_PART_WHEN_SPLIT = 0x8000_0000L;

  private KernelHeader() {}

  /**
   * A copy of a kernel with the header that QEMU gives it on a q35 machine with this much memory.
   * Some versions of QEMU and OVMF measure that header and others the file's, so this copy measures
   * the same on all. The command line must not have {@code vga=}, which QEMU also writes there.
   */
  public static byte[] asLoaded(byte[] kernel, long initramfsBytes, long memoryBytes) {
    requireRelease(kernel, 6, 1, "measures its command line");
    long low = memoryBytes < SPLIT_FROM ? memoryBytes : LOW_PART_WHEN_SPLIT;
    long highest = low - FIRMWARE_TABLES_BYTES - 1;
    if (initramfsBytes >= highest) {
      throw new BuildFailure(
          "the guest's initramfs",
          "its %d bytes do not fit in the guest's %d of low memory".formatted(initramfsBytes, low),
          "Raise memory, or put less in the enclave.");
    }
    byte[] loaded = kernel.clone();
    Binary.of(loaded)
        .put(TYPE_OF_LOADER, (byte) QEMU)
        .put(LOAD_FLAGS, (byte) (kernel[LOAD_FLAGS] | CAN_USE_HEAP))
        .putInt(RAMDISK_IMAGE, (int) ((highest - initramfsBytes) & -Binary.PAGE_BYTES))
        .putInt(RAMDISK_SIZE, (int) initramfsBytes)
        .putChar(HEAP_END, (char) (COMMAND_LINE_ADDRESS - SETUP_ADDRESS - SETUP))
        .putInt(COMMAND_LINE, COMMAND_LINE_ADDRESS);
    return loaded;
  }

  /** What {@code uname -r} would print, which names the folder of its modules. */
  public static String release(byte[] kernel) {
    return version(kernel).group();
  }

  /** The ability completes "only Linux 6.1 or later". */
  static void requireRelease(byte[] kernel, int major, int minor, String ability) {
    Matcher version = version(kernel);
    int found = Integer.parseInt(version.group(1));
    if (found < major || (found == major && Integer.parseInt(version.group(2)) < minor)) {
      throw new BuildFailure(
          PLACE,
          "it is Linux %s, and only %d.%d or later %s"
              .formatted(version.group(), major, minor, ability),
          "Name a newer kernel.");
    }
  }

  private static Matcher version(byte[] kernel) {
    if (kernel.length >= Binary.PAGE_BYTES
        && Binary.hasAt(kernel, MAGIC, "HdrS".getBytes(US_ASCII))) {
      int start = Math.min(kernel.length, SETUP + Binary.of(kernel).getChar(VERSION_POINTER));
      String text = new String(kernel, start, Math.min(128, kernel.length - start), US_ASCII);
      Matcher version = RELEASE.matcher(text.replace('\0', ' '));
      if (version.lookingAt()) {
        return version;
      }
    }
    throw new BuildFailure(
        PLACE, "it is no bzImage of Linux for x86", "Name a file such as /boot/vmlinuz-VERSION.");
  }
}
