package dev.cleave.partition.backend.vm.measure;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;

/**
 * The registers of a TDX guest that QEMU starts without a TPM, in hex. RTMR 0 is not among them: it
 * holds the ACPI tables, which differ with QEMU's version and devices.
 *
 * @param mrtd the firmware's code
 * @param rtmr1 the kernel
 * @param rtmr2 the command line and the initramfs
 */
public record TdxLaunch(String mrtd, String rtmr1, String rtmr2) {
  private static final String METADATA = "e47a6535-984a-4798-865e-4685a7bf8ec2";

  /** TdTcg2Dxe, which extends the RTMRs. */
  private static final String MEASURING_DRIVER = "f062221e-c607-44c2-b0b4-c3886331d351";

  private static final int ROW_BYTES = 32;
  private static final int EXTENDED = 1;
  private static final int ADDED_LATER = 2;
  private static final int CHUNK_BYTES = 256;
  private static final int OPERATION_BYTES = 128;

  public static TdxLaunch measure(
      byte[] firmware, byte[] kernel, byte[] initramfs, String commandLine) {
    KernelHeader.requireRelease(kernel, 6, 9, "measures its initramfs on TDX");
    List<ByteBuffer> sections = new FirmwareTable(firmware).metadata(METADATA, "TDVF", ROW_BYTES);
    FirmwareCode code = new FirmwareCode(firmware);
    if (sections.isEmpty() || !code.hasFile(MEASURING_DRIVER)) {
      throw new BuildFailure(
          FirmwareTable.PLACE,
          "it does not measure what it boots on TDX",
          "Set [vm] firmware to an OVMF that was built with CC_MEASUREMENT_ENABLE, such as"
              + " Debian's from 2025.02 on.");
    }
    Hash hash = Hash.SHA384;
    MessageDigest mrtd = hash.start();
    sections.forEach(section -> add(section, firmware, mrtd));
    return new TdxLaunch(
        HexFormat.of().formatHex(mrtd.digest()),
        hash.extended(
            Authenticode.digest(kernel, hash),
            BootEvents.calling(hash),
            BootEvents.separator(hash),
            BootEvents.action(hash, "Exit Boot Services Invocation"),
            BootEvents.action(hash, "Exit Boot Services Returned with Success")),
        BootEvents.stub(hash, code, initramfs, commandLine));
  }

  /** KVM adds a page and measures its contents before it turns to the next. */
  private static void add(ByteBuffer section, byte[] firmware, MessageDigest mrtd) {
    long offset = Integer.toUnsignedLong(section.getInt(0));
    long address = section.getLong(8);
    long length = section.getLong(16);
    boolean extended = (section.getInt(28) & EXTENDED) != 0;
    if ((section.getInt(28) & ADDED_LATER) != 0) {
      return;
    }
    if (length % Binary.PAGE_BYTES != 0
        || length >>> 32 != 0
        || (extended && offset + length > firmware.length)) {
      throw FirmwareTable.damaged();
    }
    for (long at = 0; at < length; at += CHUNK_BYTES) {
      if (at % Binary.PAGE_BYTES == 0) {
        mrtd.update(operation("MEM.PAGE.ADD", address + at));
      }
      if (extended) {
        mrtd.update(operation("MR.EXTEND", address + at));
        mrtd.update(firmware, (int) (offset + at), CHUNK_BYTES);
      }
    }
  }

  private static byte[] operation(String name, long address) {
    return Binary.zeros(OPERATION_BYTES).put(name.getBytes(US_ASCII)).putLong(16, address).array();
  }
}
