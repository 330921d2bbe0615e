package dev.cleave.partition.backend.vm.measure;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.tukaani.xz.LZMAInputStream;

/** OVMF's drivers, unpacked. What they hold tells how that build behaves, which no version does. */
final class FirmwareCode {
  private static final byte[] LZMA_SECTION = Binary.guid("ee4e5898-3914-4259-9d6e-dc7bd79403cf");
  private static final int SECTION_HEADER_BYTES = 4;
  private static final byte GUID_DEFINED = 2;
  private static final int MOST_BYTES = 64 << 20;
  private static final int FILE_STATE = 23;
  private static final byte[] VALID = {(byte) 0xf8};

  private static final String INITRD = "initrd=initrd";

  /** Linux keeps 2047 characters, and the firmware adds to them. */
  private static final int MOST_COMMAND_LINE = 2047 - INITRD.length() - 1;

  private final byte[] code;

  FirmwareCode(byte[] firmware) {
    code = unpack(firmware);
  }

  private static byte[] unpack(byte[] firmware) {
    int guid = Binary.find(firmware, LZMA_SECTION, SECTION_HEADER_BYTES);
    if (guid < 0 || firmware[guid - 1] != GUID_DEFINED) {
      throw FirmwareTable.damaged();
    }
    try {
      int start =
          guid - SECTION_HEADER_BYTES + Binary.of(firmware).getChar(guid + Binary.GUID_BYTES);
      InputStream packed = new ByteArrayInputStream(firmware, start, firmware.length - start);
      try (InputStream in = new LZMAInputStream(packed, 2 * (MOST_BYTES >> 10))) {
        return in.readNBytes(MOST_BYTES);
      }
    } catch (IOException | IndexOutOfBoundsException e) {
      throw FirmwareTable.damaged();
    }
  }

  /** A GUID may also be in some driver's data, so the rest of a file's header must follow it. */
  boolean hasFile(String guid) {
    byte[] name = Binary.guid(guid);
    for (int at = Binary.find(code, name, 0); at >= 0; at = Binary.find(code, name, at + 1)) {
      if (Binary.hasAt(code, at + FILE_STATE, VALID)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The command line as the kernel gets and measures it. OVMF names the initramfs in it: at the end
   * in builds up to 2025.02, and at the start in later ones.
   */
  byte[] loadOptions(String commandLine) {
    if (!commandLine.matches("[ -~]{1," + MOST_COMMAND_LINE + "}")) {
      throw new BuildFailure(
          "the guest's command line",
          "it is not 1 to " + MOST_COMMAND_LINE + " printable ASCII characters",
          "Shorten or correct it.");
    }
    boolean first = hasText(INITRD + " ");
    if (first == hasText(" " + INITRD)) {
      throw new BuildFailure(
          FirmwareTable.PLACE,
          "it does not start a kernel from QEMU in a way that Cleave knows",
          "Name an OVMF of 2022.11 or later.");
    }
    String options = first ? INITRD + " " + commandLine : commandLine + " " + INITRD;
    return (options + '\0').getBytes(UTF_16LE);
  }

  private boolean hasText(String text) {
    return Binary.find(code, (text + '\0').getBytes(US_ASCII), 0) >= 0;
  }
}
