package dev.cleave.enclave.linux;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.HexFormat;

/**
 * Lets the enclave outlive a host that truncates the file behind its region. A touch of the lost
 * pages raises SIGBUS, which the JVM turns into a crash, or into an error at some later point in
 * trusted code. So a handler in front of the JVM's maps private zeros over that host's slot, and
 * the access goes on as if the host had written them.
 *
 * <p>A signal handler cannot be Java. Its four words of data follow its code: the arena's address,
 * the arena's size, a slot's size and the JVM's handler.
 */
public final class Truncation {
  private static final int DATA_OFFSET = 128;

  private static final String X86_64 =
      "488b4610" // mov rax, [rsi + si_addr]
          + "482b0575000000" // sub rax, arena
          + "483b0576000000" // cmp rax, size
          + "7206" // jb over the next
          + "ff257e000000" // jmp the JVM's handler
          + "488b356f000000" // mov rsi, slot
          + "4889f7" // mov rdi, rsi
          + "48f7df" // neg rdi
          + "4821c7" // and rdi, rax
          + "48033d4f000000" // add rdi, arena
          + "ba03000000" // mov edx, PROT_READ | PROT_WRITE
          + "41ba32000000" // mov r10d, MAP_PRIVATE | MAP_FIXED | MAP_ANONYMOUS
          + "4983c8ff" // or r8, -1
          + "4531c9" // xor r9d, r9d
          + "b809000000" // mov eax, mmap
          + "0f05" // syscall
          + "c3"; // ret

  private static final String AARCH64 =
      "290840f9" // ldr x9, [x1, si_addr]
          + "ea030058" // ldr x10, arena
          + "0b040058" // ldr x11, size
          + "29010acb" // sub x9, x9, x10
          + "3f010beb" // cmp x9, x11
          + "63000054" // b.lo over the next two
          + "10040058" // ldr x16, the JVM's handler
          + "00021fd6" // br x16
          + "81030058" // ldr x1, slot
          + "e00301cb" // neg x0, x1
          + "0000098a" // and x0, x0, x9
          + "00000a8b" // add x0, x0, x10
          + "620080d2" // mov x2, PROT_READ | PROT_WRITE
          + "430680d2" // mov x3, MAP_PRIVATE | MAP_FIXED | MAP_ANONYMOUS
          + "04008092" // mov x4, -1
          + "050080d2" // mov x5, 0
          + "c81b80d2" // mov x8, mmap
          + "010000d4" // svc 0
          + "c0035fd6"; // ret

  private static final int SIGBUS = 7;
  private static final int PAGE_BYTES = 4096;
  private static final int PROT_READ_WRITE = 3;
  private static final int PROT_READ_EXECUTE = 5;
  private static final int MAP_PRIVATE_ANONYMOUS = 0x22;

  /** More than the C library's struct sigaction, whose first word is the handler. */
  private static final int ACTION_BYTES = 256;

  private Truncation() {}

  /** Reserves the addresses of so many slots, whose size is a power of two, and guards them. */
  public static long guardedArena(int slots, long slotBytes) throws IOException {
    long size = slots * slotBytes;
    long arena = Linux.require(Syscall.MMAP, 0, size, 0, MAP_PRIVATE_ANONYMOUS, -1);
    long page =
        Linux.require(Syscall.MMAP, 0, PAGE_BYTES, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1);
    try (Memory memory = new Memory()) {
      long action = memory.zeros(ACTION_BYTES);
      sigaction(0, action);
      long jvm = Memory.view(action, Long.BYTES).order(ByteOrder.nativeOrder()).getLong();
      Memory.view(page, PAGE_BYTES)
          .order(ByteOrder.nativeOrder())
          .put(
              HexFormat.of().parseHex(Linux.ARCHITECTURE == Architecture.X86_64 ? X86_64 : AARCH64))
          .position(DATA_OFFSET)
          .putLong(arena)
          .putLong(size)
          .putLong(slotBytes)
          .putLong(jvm);
      Linux.require(Syscall.MPROTECT, page, PAGE_BYTES, PROT_READ_EXECUTE);
      Memory.view(action, Long.BYTES).order(ByteOrder.nativeOrder()).putLong(page);
      sigaction(action, 0);
    }
    return arena;
  }

  private static void sigaction(long next, long previous) throws IOException {
    // It returns a C int, so the register's upper half means nothing.
    int result = (int) Linux.callFunction("sigaction", SIGBUS, next, previous);
    Linux.check("sigaction", result);
  }
}
