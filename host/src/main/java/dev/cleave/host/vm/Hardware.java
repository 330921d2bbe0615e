package dev.cleave.host.vm;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What keeps a guest's memory from its host, and what QEMU and both kernels need for that. */
public enum Hardware {
  NONE("none"),
  SEV_SNP("sev-snp"),
  TDX("tdx");

  /** Where Intel's quote generation service listens. */
  private static final String QUOTE_SOCKET = "/var/run/tdx-qgs/qgs.socket";

  /**
   * Every processor with SEV-SNP marks encrypted pages in bit 51. The policy allows SMT and sets
   * the one bit that must be set, so it forbids debugging and migration.
   */
  private static final String SNP_GUEST =
      "sev-snp-guest,id=guard,cbitpos=51,reduced-phys-bits=1,policy=0x30000,kernel-hashes=on";

  private static final String TDX_GUEST =
      "{\"qom-type\":\"tdx-guest\",\"id\":\"guard\",\"sept-ve-disable\":true,"
          + "\"quote-generation-socket\":{\"type\":\"unix\",\"path\":\""
          + QUOTE_SOCKET
          + "\"}}";

  private final String word;

  Hardware(String word) {
    this.word = word;
  }

  /** As {@code [vm] hardware} names it. */
  public String word() {
    return word;
  }

  /** Throws an {@link IllegalArgumentException} that lists the words. */
  public static Hardware parse(String word) {
    for (Hardware hardware : values()) {
      if (hardware.word.equals(word)) {
        return hardware;
      }
    }
    throw new IllegalArgumentException(
        "There is no hardware \"" + word + "\". Name none, sev-snp or tdx.");
  }

  /**
   * The machine and its memory, and for a confidential guest also the accelerator and the
   * processor. Such a guest must get its firmware with {@code -bios}, and no TPM.
   *
   * @param cpuModel only SEV-SNP uses it, since that measures the model
   */
  public List<String> qemuOptions(long memoryMebibytes, String cpuModel) {
    String size = memoryMebibytes + "M";
    return switch (this) {
      case NONE -> List.of("-machine", "q35", "-m", size);
      case SEV_SNP -> confidential("vmport=off", SNP_GUEST, cpuModel, size);
      case TDX -> confidential("kernel-irqchip=split", TDX_GUEST, "host", size);
    };
  }

  private static List<String> confidential(String machine, String guest, String cpu, String size) {
    return List.of(
        "-accel",
        "kvm",
        "-machine",
        "q35,confidential-guest-support=guard,memory-backend=ram," + machine,
        "-cpu",
        cpu,
        "-m",
        size,
        "-object",
        "memory-backend-memfd,id=ram,size=" + size + ",share=true",
        "-object",
        guest);
  }

  /**
   * To load in this order, each after those that it depends on, unless the kernel has it built in.
   * Up to Linux 6.12 the SEV-SNP driver asks for its cipher by name, which no dependency shows.
   */
  public List<String> guestModules() {
    return switch (this) {
      case NONE -> List.of();
      case SEV_SNP -> List.of("ctr", "ghash-generic", "gcm", "sev-guest");
      case TDX -> List.of("tdx-guest");
    };
  }

  /**
   * The first thing that this machine lacks, with its fix.
   *
   * @param root the folder that holds {@code dev} and {@code sys}
   * @param qemuVersion what {@code qemu-system-x86_64 --version} prints
   */
  public Optional<String> missing(Path root, String qemuVersion) {
    HostNeeds host = new HostNeeds(root, this);
    return switch (this) {
      case NONE -> Optional.empty();
      case SEV_SNP ->
          host.kvm()
              .or(() -> host.parameter("kvm_amd", "sev_snp", "an AMD EPYC from Milan on", "6.11"))
              .or(() -> host.file("/dev/sev", "Load the module ccp, and install AMD's firmware."))
              .or(() -> host.qemu(qemuVersion, 9, 1));
      case TDX ->
          host.kvm()
              .or(() -> host.parameter("kvm_intel", "tdx", "an Intel Xeon with TDX", "6.16"))
              .or(() -> host.qemu(qemuVersion, 10, 1))
              .or(
                  () ->
                      host.file(QUOTE_SOCKET, "Start Intel's qgsd, with no port in its settings."));
    };
  }
}
