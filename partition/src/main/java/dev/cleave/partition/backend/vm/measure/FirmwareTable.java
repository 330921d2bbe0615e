package dev.cleave.partition.backend.vm.measure;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * What OVMF tells a hypervisor about itself. The table ends 32 bytes before the file does, and is
 * read backwards: each entry is its data, its whole length in two bytes, and its GUID.
 */
final class FirmwareTable {
  static final String PLACE = "the guest's firmware";

  private static final byte[] FOOTER = Binary.guid("96b582de-1fb2-45f7-baea-a366c55a082d");
  private static final int RESET_VECTOR_BYTES = 32;
  private static final int TAIL_BYTES = 2 + Binary.GUID_BYTES;
  private static final int METADATA_HEADER_BYTES = 16;

  private final byte[] firmware;

  FirmwareTable(byte[] firmware) {
    this.firmware = firmware;
  }

  /** The first four bytes of an entry, unless the entry is absent or they are zero. */
  Optional<Integer> number(String guid) {
    int end = firmware.length - RESET_VECTOR_BYTES;
    if (end < TAIL_BYTES || !Binary.hasAt(firmware, end - Binary.GUID_BYTES, FOOTER)) {
      return Optional.empty();
    }
    ByteBuffer file = Binary.of(firmware);
    int start = Math.max(0, end - file.getChar(end - TAIL_BYTES));
    for (end -= TAIL_BYTES; end - start >= TAIL_BYTES; ) {
      int length = file.getChar(end - TAIL_BYTES);
      if (length < TAIL_BYTES || length > end - start) {
        throw damaged();
      }
      if (Binary.hasAt(firmware, end - Binary.GUID_BYTES, Binary.guid(guid))) {
        return Optional.of(file.getInt(end - length)).filter(number -> number != 0);
      }
      end -= length;
    }
    return Optional.empty();
  }

  /**
   * The rows of the metadata that an entry points to, or none. SEV's and TDX's have the same
   * header: a signature, a length, the version 1 and the number of rows.
   */
  List<ByteBuffer> metadata(String guid, String signature, int rowBytes) {
    Optional<Integer> fromEnd = number(guid);
    if (fromEnd.isEmpty()) {
      return List.of();
    }
    int header = firmware.length - fromEnd.get();
    ByteBuffer file = Binary.of(firmware);
    if (fromEnd.get() < METADATA_HEADER_BYTES
        || !Binary.hasAt(firmware, header, signature.getBytes(US_ASCII))
        || file.getInt(header + 8) != 1
        || file.getInt(header + 12) > (fromEnd.get() - METADATA_HEADER_BYTES) / rowBytes) {
      throw damaged();
    }
    List<ByteBuffer> rows = new ArrayList<>();
    for (int i = 0; i < file.getInt(header + 12); i++) {
      int row = header + METADATA_HEADER_BYTES + i * rowBytes;
      rows.add(Binary.of(Arrays.copyOfRange(firmware, row, row + rowBytes)));
    }
    return rows;
  }

  static BuildFailure damaged() {
    return new BuildFailure(
        PLACE,
        "it is damaged, or its layout is not one that Cleave knows",
        "Name a whole OVMF image, with code and variables in one file.");
  }
}
