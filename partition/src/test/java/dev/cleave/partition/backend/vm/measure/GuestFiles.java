package dev.cleave.partition.backend.vm.measure;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Random;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.LZMAOutputStream;

/** Small files with the layouts of a signed bzImage and of OVMF. */
final class GuestFiles {
  static final String OLD_LOADER = " initrd=initrd";
  static final String NEW_LOADER = "initrd=initrd ";
  static final String AMD_SEV = "b5ae312c-bc8a-43b1-9c62-ebb826dd5d07";
  static final String TDX_DRIVER = "f062221e-c607-44c2-b0b4-c3886331d351";
  static final int HASHES = 0x810c00;

  static final int CHECKSUM = 0x98;
  static final int SIGNATURES_ENTRY = 0xe8;
  static final int SIGNATURES = 0x2100;

  /** The firmware's first page holds its variables, and its other two the code. */
  static final int CODE = 0x1000;

  private GuestFiles() {}

  /** Its two sections are listed out of order, and other data lies before its signatures. */
  static byte[] kernel(String release) {
    byte[] bytes = new byte[0x2200];
    new Random(1).nextBytes(bytes);
    ByteBuffer file = Binary.of(bytes).put(0, ascii("MZ")).putInt(0x3c, 0x40);
    file.put(0x40, ascii("PE\0\0")).putChar(0x46, (char) 2).putChar(0x54, (char) 0xa0);
    file.putChar(0x58, (char) 0x20b).putInt(0x94, 0x1000).putInt(0xc4, 6);
    file.putInt(SIGNATURES_ENTRY, SIGNATURES).putInt(SIGNATURES_ENTRY + 4, 0x100);
    file.putInt(0x108, 0x800).putInt(0x10c, 0x1800).putInt(0x130, 0x800).putInt(0x134, 0x1000);
    file.put(0x202, ascii("HdrS")).putChar(0x20e, (char) 0x200).put(0x211, (byte) 1);
    return Binary.bytes(file.put(0x400, ascii(release + " (builder@example) #1 SMP\0")));
  }

  static byte[] firmware(String loader, int hashesAddress, String... files) {
    ByteBuffer file = Binary.zeros(0x3000);
    file.position(CODE).putInt(2 << 24).put(Binary.guid("ee4e5898-3914-4259-9d6e-dc7bd79403cf"));
    file.putInt(24).put(packed(loader, files));

    file.position(0x2000).put(ascii("ASEV")).putInt(16 + 5 * 12).putInt(1).putInt(5);
    file.putInt(0x800000).putInt(0x3000).putInt(1).putInt(0x80d000).putInt(0x1000).putInt(2);
    file.putInt(0x80e000).putInt(0x1000).putInt(3).putInt(0x80f000).putInt(0x1000).putInt(4);
    file.putInt(0x810000).putInt(0x1000).putInt(hashesAddress == 0 ? 1 : 0x10);

    file.position(0x2800).put(ascii("TDVF")).putInt(16 + 3 * 32).putInt(1).putInt(3);
    file.putInt(CODE).putInt(0x2000).putLong(0xffffe000L).putLong(0x2000).putInt(0).putInt(1);
    file.putInt(0).putInt(CODE).putLong(0xffffd000L).putLong(CODE).putInt(1).putInt(0);
    file.putInt(0).putInt(0).putLong(0x900000).putLong(0x1000).putInt(4).putInt(2);

    file.position(0x3000 - 32 - 18 - 4 * 22);
    entry(file, "e47a6535-984a-4798-865e-4685a7bf8ec2", 0x800);
    entry(file, "dc886566-984a-4798-a75e-5585a7bf67cc", 0x1000);
    entry(file, "7255371f-3a3b-4b04-927b-1da6efa8d454", hashesAddress);
    entry(file, "00f771de-1a7e-4fcb-890e-68c77e2fb44e", 0x80b004);
    file.putChar((char) (18 + 4 * 22)).put(Binary.guid("96b582de-1fb2-45f7-baea-a366c55a082d"));
    return Binary.bytes(file);
  }

  private static void entry(ByteBuffer file, String guid, int value) {
    file.putInt(value).putChar((char) 22).put(Binary.guid(guid));
  }

  /** Like real code, it mentions GUIDs whose files it may lack. */
  private static byte[] packed(String loader, String... files) {
    ByteBuffer code = Binary.zeros(512).put(ascii(loader + "\0")).put(Binary.guid(AMD_SEV));
    code.putLong(0);
    for (String guid : files) {
      code.put(Binary.guid(guid)).putLong(0xf8L << 56);
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new LZMAOutputStream(packed, new LZMA2Options(0), code.capacity())) {
      out.write(Binary.bytes(code));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  static byte[] ascii(String text) {
    return text.getBytes(US_ASCII);
  }

  static byte[] flipped(byte[] bytes, int index) {
    byte[] copy = bytes.clone();
    copy[index] ^= 1;
    return copy;
  }
}
