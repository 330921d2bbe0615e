package dev.cleave.partition.backend.vm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.stream.Stream;

/**
 * Writes system calls with constant arguments as one page of x86-64 ELF, so no compiler is needed.
 */
final class Elf {
  private static final int PAGE = 4096;
  private static final int BASE = 0x400000;

  // Offsets in the page, after the headers.
  private static final int DYNAMIC = 512;
  private static final int HASH = 640;
  private static final int ZEROS = 704;
  private static final int DATA = 1024;
  private static final int CODE = 2048;

  private static final short ET_EXEC = 2;
  private static final short ET_DYN = 3;
  private static final short X86_64 = 62;
  private static final int PT_LOAD = 1;
  private static final int PT_DYNAMIC = 2;
  private static final int PT_GNU_STACK = 0x6474e551;
  private static final int READ_EXECUTE = 5;
  private static final int READ_WRITE = 6;

  /** A move of 32 bits to rdi, rsi, rdx, r10 and r8. */
  private static final String[] MOVES = {"bf", "be", "ba", "41ba", "41b8"};

  private final ByteBuffer page = ByteBuffer.allocate(PAGE).order(ByteOrder.LITTLE_ENDIAN);
  private final ByteBuffer data = page.slice(DATA, CODE - DATA).order(page.order());
  private final ByteBuffer code = page.slice(CODE, PAGE - CODE).order(page.order());

  /** The address of a C string, in a {@link #program}. */
  int text(String text) {
    int address = BASE + DATA + data.position();
    data.put((text + '\0').getBytes(UTF_8));
    return address;
  }

  int vector(String... texts) {
    int[] addresses = Stream.of(texts).mapToInt(this::text).toArray();
    int address = BASE + DATA + data.position(data.position() + 7 & ~7).position();
    for (int one : addresses) {
      data.putLong(one);
    }
    data.putLong(0);
    return address;
  }

  void call(int number, int... arguments) {
    for (int i = 0; i < arguments.length; i++) {
      emit(MOVES[i]).putInt(arguments[i]);
    }
    // mov eax, and syscall.
    emit("b8").putInt(number);
    emit("0f05");
  }

  private ByteBuffer emit(String hex) {
    return code.put(HexFormat.of().parseHex(hex));
  }

  byte[] program() {
    header(ET_EXEC, BASE + CODE, 2);
    segment(PT_LOAD, READ_EXECUTE, 0, BASE, PAGE);
    segment(PT_GNU_STACK, READ_WRITE, 0, 0, 0);
    return page.array();
  }

  /** A shared object that has no symbol, and makes the calls when it is loaded. */
  byte[] library() {
    // ret.
    emit("c3");
    header(ET_DYN, 0, 4);
    segment(PT_LOAD, READ_EXECUTE, 0, 0, PAGE);
    // The same page again, since the loader writes to the dynamic section.
    segment(PT_LOAD, READ_WRITE, 0, PAGE, PAGE);
    segment(PT_DYNAMIC, READ_WRITE, DYNAMIC, PAGE + DYNAMIC, HASH - DYNAMIC);
    segment(PT_GNU_STACK, READ_WRITE, 0, 0, 0);
    // DT_INIT, DT_HASH, DT_STRTAB, DT_SYMTAB, DT_STRSZ and DT_SYMENT.
    page.position(DYNAMIC)
        .asLongBuffer()
        .put(new long[] {12, CODE, 4, HASH, 5, ZEROS, 6, ZEROS, 10, 1, 11, 24});
    // One empty bucket, and the null symbol.
    return page.putInt(HASH, 1).putInt(HASH + 4, 1).array();
  }

  /** Elf64_Ehdr, with no sections. */
  private void header(short type, long entry, int segments) {
    page.put("\177ELF\2\1\1".getBytes(UTF_8)).position(16);
    page.putShort(type).putShort(X86_64).putInt(1).putLong(entry).putLong(64).putLong(0).putInt(0);
    page.putShort((short) 64).putShort((short) 56).putShort((short) segments).position(64);
  }

  /** Elf64_Phdr. */
  private void segment(int type, int rights, long offset, long address, long bytes) {
    page.putInt(type).putInt(rights).putLong(offset).putLong(address).putLong(address);
    page.putLong(bytes).putLong(bytes).putLong(type == PT_LOAD ? PAGE : 8);
  }
}
