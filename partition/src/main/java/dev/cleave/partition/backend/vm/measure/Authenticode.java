package dev.cleave.partition.backend.vm.measure;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The digest by which UEFI firmware knows a program. It leaves out the checksum and signatures. */
final class Authenticode {
  private static final int DOS_MAGIC = 0x5a4d;
  private static final int PE_MAGIC = 0x4550;
  private static final int PE32_PLUS = 0x20b;
  private static final int PE_POINTER = 0x3c;

  // From the PE header's start.
  private static final int SECTION_COUNT = 6;
  private static final int OPTIONAL_BYTES = 20;
  private static final int OPTIONAL = 24;
  private static final int HEADERS_BYTES = OPTIONAL + 60;
  private static final int CHECKSUM = OPTIONAL + 64;
  private static final int DIRECTORY_COUNT = OPTIONAL + 108;
  private static final int SIGNATURES_DIRECTORY = 4;
  private static final int SIGNATURES = OPTIONAL + 112 + 8 * SIGNATURES_DIRECTORY;

  private static final int SECTION_BYTES = 40;

  private record Span(int start, int end) {}

  private Authenticode() {}

  static byte[] digest(byte[] program, Hash hash) {
    MessageDigest digest = hash.start();
    try {
      for (Span span : spans(Binary.of(program))) {
        digest.update(program, span.start(), span.end() - span.start());
      }
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new BuildFailure(
          "the guest's kernel", "it is truncated or damaged", "Install it again.");
    }
    return digest.digest();
  }

  private static List<Span> spans(ByteBuffer file) {
    int pe = file.getInt(PE_POINTER);
    if (file.getChar(0) != DOS_MAGIC
        || file.getInt(pe) != PE_MAGIC
        || file.getChar(pe + OPTIONAL) != PE32_PLUS) {
      throw new BuildFailure(
          "the guest's kernel",
          "it is no 64-bit UEFI program, so the firmware would not measure it",
          "Use a kernel that was built with CONFIG_EFI_STUB.");
    }
    int hashed = file.getInt(pe + HEADERS_BYTES);
    int signatureBytes = 0;
    List<Span> spans = new ArrayList<>(List.of(new Span(0, pe + CHECKSUM)));
    if (file.getInt(pe + DIRECTORY_COUNT) > SIGNATURES_DIRECTORY) {
      signatureBytes = file.getInt(pe + SIGNATURES + 4);
      spans.add(new Span(pe + CHECKSUM + 4, pe + SIGNATURES));
      spans.add(new Span(pe + SIGNATURES + 8, hashed));
    } else {
      spans.add(new Span(pe + CHECKSUM + 4, hashed));
    }
    for (Span section : sections(file, pe)) {
      spans.add(section);
      hashed += section.end() - section.start();
    }
    if (file.limit() > hashed) {
      spans.add(new Span(hashed, file.limit() - signatureBytes));
    }
    return spans;
  }

  /** Those that have bytes in the file, in the file's order. */
  private static List<Span> sections(ByteBuffer file, int pe) {
    int table = pe + OPTIONAL + file.getChar(pe + OPTIONAL_BYTES);
    List<Span> sections = new ArrayList<>();
    for (int i = 0; i < file.getChar(pe + SECTION_COUNT); i++) {
      int length = file.getInt(table + i * SECTION_BYTES + 16);
      int start = file.getInt(table + i * SECTION_BYTES + 20);
      if (length != 0) {
        sections.add(new Span(start, start + length));
      }
    }
    sections.sort(Comparator.comparingInt(Span::start));
    return sections;
  }
}
