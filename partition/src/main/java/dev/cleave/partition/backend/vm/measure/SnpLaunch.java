package dev.cleave.partition.backend.vm.measure;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * The launch digest of an SEV-SNP guest that QEMU starts with {@code kernel-hashes=on}. It covers
 * the firmware, a page with the hashes of all that the firmware may boot, and each processor's
 * first state.
 */
public final class SnpLaunch {
  private static final String METADATA = "dc886566-984a-4798-a75e-5585a7bf67cc";
  private static final String HASHES_ADDRESS = "7255371f-3a3b-4b04-927b-1da6efa8d454";
  private static final String SECONDARY_START = "00f771de-1a7e-4fcb-890e-68c77e2fb44e";

  /** Only OvmfPkg/AmdSev has this file, and only that build has no other way to boot. */
  private static final String AMD_SEV_LOADER = "b5ae312c-bc8a-43b1-9c62-ebb826dd5d07";

  private static final int ROW_BYTES = 12;

  // The kinds of section in OVMF's metadata.
  private static final int MEMORY_SECTION = 1;
  private static final int SECRETS_SECTION = 2;
  private static final int CPUID_SECTION = 3;
  private static final int CALLING_AREA_SECTION = 4;
  private static final int HASHES_SECTION = 0x10;

  // The kinds of page in the firmware ABI's PAGE_INFO.
  private static final int NORMAL = 1;
  private static final int VMSA = 2;
  private static final int ZERO = 3;
  private static final int SECRETS = 5;
  private static final int CPUID = 6;

  private static final int DIGEST_BYTES = 48;
  private static final int PAGE_INFO_BYTES = 0x70;
  private static final long VMSA_ADDRESS = 0xffff_ffff_f000L;
  private static final int RESET_VECTOR = 0xffff_fff0;
  private static final int HASH_ENTRY_BYTES = Binary.GUID_BYTES + 2 + 32;
  private static final int HASHES_BYTES = Binary.GUID_BYTES + 2 + 3 * HASH_ENTRY_BYTES;

  private byte[] digest = new byte[DIGEST_BYTES];

  private SnpLaunch() {}

  /**
   * Returns the digest in hex.
   *
   * @param cpuModel as QEMU's {@code -cpu} names it, such as {@code EPYC-Milan}
   */
  public static String measure(
      byte[] firmware,
      byte[] kernel,
      byte[] initramfs,
      String commandLine,
      int cpus,
      String cpuModel) {
    KernelHeader.requireRelease(kernel, 6, 9, "refuses to run confidentially without RDRAND");
    if (cpus < 1) {
      throw new BuildFailure("[vm] cpus", "a guest cannot have " + cpus, "Give 1 or more.");
    }
    int signature = SnpProcessor.signature(cpuModel);
    FirmwareTable table = new FirmwareTable(firmware);
    List<ByteBuffer> sections = table.metadata(METADATA, "ASEV", ROW_BYTES);
    int hashesAddress =
        table
            .number(HASHES_ADDRESS)
            .filter(_ -> sections.stream().anyMatch(row -> row.getInt(8) == HASHES_SECTION))
            .orElseThrow(
                () ->
                    unfit(
                        "it has no table of kernel hashes, so SEV-SNP would not measure the"
                            + " enclave"));
    if (!new FirmwareCode(firmware).hasFile(AMD_SEV_LOADER)) {
      throw unfit("it can also boot from a disk, which would give other code this measurement");
    }
    int secondaryStart = table.number(SECONDARY_START).orElseThrow(FirmwareTable::damaged);

    SnpLaunch launch = new SnpLaunch();
    launch.firmware(firmware);
    byte[] hashes = hashes(hashesAddress, kernel, initramfs, commandLine);
    sections.forEach(section -> launch.section(section, hashes));
    for (int cpu = 0; cpu < cpus; cpu++) {
      byte[] state = SnpProcessor.firstState(signature, cpu == 0 ? RESET_VECTOR : secondaryStart);
      launch.page(VMSA, VMSA_ADDRESS, Hash.SHA384.of(state));
    }
    return HexFormat.of().formatHex(launch.digest);
  }

  private static BuildFailure unfit(String cause) {
    return new BuildFailure(
        FirmwareTable.PLACE,
        cause,
        "Set [vm] firmware to a build of OvmfPkg/AmdSev, such as OVMF.amdsev.fd from Debian's"
            + " ovmf-amdsev.");
  }

  /** It ends where the first 4 GiB do. */
  private void firmware(byte[] firmware) {
    if (firmware.length % Binary.PAGE_BYTES != 0) {
      throw FirmwareTable.damaged();
    }
    for (int at = 0; at < firmware.length; at += Binary.PAGE_BYTES) {
      byte[] page = Arrays.copyOfRange(firmware, at, at + Binary.PAGE_BYTES);
      page(NORMAL, (1L << 32) - firmware.length + at, Hash.SHA384.of(page));
    }
  }

  private void section(ByteBuffer row, byte[] hashes) {
    long address = Integer.toUnsignedLong(row.getInt(0));
    long length = Integer.toUnsignedLong(row.getInt(4));
    int kind =
        switch (row.getInt(8)) {
          case MEMORY_SECTION, CALLING_AREA_SECTION -> ZERO;
          case SECRETS_SECTION -> SECRETS;
          case CPUID_SECTION -> CPUID;
          case HASHES_SECTION -> NORMAL;
          default -> throw FirmwareTable.damaged();
        };
    if (kind == ZERO ? length % Binary.PAGE_BYTES != 0 : length != Binary.PAGE_BYTES) {
      throw FirmwareTable.damaged();
    }
    byte[] contents = kind == NORMAL ? Hash.SHA384.of(hashes) : new byte[DIGEST_BYTES];
    for (long at = 0; at < length; at += Binary.PAGE_BYTES) {
      page(kind, address + at, contents);
    }
  }

  /** The page that QEMU writes for the firmware to check its downloads against. */
  private static byte[] hashes(int address, byte[] kernel, byte[] initramfs, String commandLine) {
    int offset = address & (Binary.PAGE_BYTES - 1);
    if (offset + HASHES_BYTES > Binary.PAGE_BYTES) {
      throw FirmwareTable.damaged();
    }
    ByteBuffer page = Binary.zeros(Binary.PAGE_BYTES).position(offset);
    page.put(Binary.guid("9438d606-4f22-4cc9-b479-a793d411fd21")).putChar((char) HASHES_BYTES);
    entry(page, "97d02dd8-bd20-4c94-aa78-e7714d36ab2a", (commandLine + '\0').getBytes(US_ASCII));
    entry(page, "44baf731-3a2f-4bd7-9af1-41e29169781d", initramfs);
    entry(page, "4de79437-abd2-427f-b835-d5b172d2045b", kernel);
    return Binary.bytes(page);
  }

  private static void entry(ByteBuffer page, String guid, byte[] content) {
    page.put(Binary.guid(guid)).putChar((char) HASH_ENTRY_BYTES).put(Hash.SHA256.of(content));
  }

  private void page(int kind, long address, byte[] contents) {
    ByteBuffer info = Binary.zeros(PAGE_INFO_BYTES).put(digest).put(contents);
    info.putChar((char) PAGE_INFO_BYTES).put((byte) kind);
    digest = Hash.SHA384.of(Binary.bytes(info.putLong(PAGE_INFO_BYTES - Long.BYTES, address)));
  }
}
