package dev.cleave.partition.backend.vm.measure;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.nio.ByteBuffer;

/** An SEV-SNP processor as QEMU and KVM reset it. */
final class SnpProcessor {
  private static final int SEGMENT_BYTES = 16;
  private static final int CS = 0x10;

  /** Of ES, CS, SS, DS, FS, GS, GDTR, LDTR, IDTR and TR. */
  private static final int[] SEGMENT_ATTRIBUTES = {
    0x93, 0x9b, 0x93, 0x93, 0x93, 0x93, 0, 0x82, 0, 0x8b
  };

  private static final int EFER = 0xd0;
  private static final int CR4 = 0x148;
  private static final int CR0 = 0x158;
  private static final int DR7 = 0x160;
  private static final int DR6 = 0x168;
  private static final int RFLAGS = 0x170;
  private static final int RIP = 0x178;
  private static final int PAT = 0x268;
  private static final int RDX = 0x310;
  private static final int SEV_FEATURES = 0x3b0;
  private static final int XCR0 = 0x3e8;
  private static final int MXCSR = 0x408;
  private static final int X87_CONTROL = 0x410;

  private static final int SNP_ACTIVE = 1;

  private SnpProcessor() {}

  /** The family, model and stepping, as CPUID reports them. A model's versions share them. */
  static int signature(String model) {
    return switch (model.replaceFirst("-v\\d+$", "")) {
      case "EPYC" -> 0x800f12;
      case "EPYC-Rome" -> 0x830f10;
      case "EPYC-Milan" -> 0xa00f11;
      case "EPYC-Genoa" -> 0xa10f10;
      case "EPYC-Turin" -> 0xb00f00;
      default ->
          throw new BuildFailure(
              "[vm] cpu",
              "SEV-SNP measures the processor's model, and \"" + model + "\" is no known one",
              "Name EPYC, EPYC-Rome, EPYC-Milan, EPYC-Genoa or EPYC-Turin, with or without a"
                  + " version such as -v2.");
    };
  }

  /** The VMSA page, which AMD's programmer's manual lays out in volume 2, appendix B. */
  static byte[] firstState(int signature, int start) {
    ByteBuffer page = Binary.zeros(Binary.PAGE_BYTES);
    for (int i = 0; i < SEGMENT_ATTRIBUTES.length; i++) {
      page.putChar(i * SEGMENT_BYTES + 2, (char) SEGMENT_ATTRIBUTES[i]);
      page.putInt(i * SEGMENT_BYTES + 4, 0xffff);
    }
    page.putChar(CS, (char) 0xf000)
        .putInt(CS + 8, start & 0xffff_0000)
        .putLong(RIP, start & 0xffff)
        .putLong(EFER, 0x1000)
        .putLong(CR4, 0x40)
        .putLong(CR0, 0x10)
        .putLong(DR7, 0x400)
        .putLong(DR6, 0xffff_0ff0L)
        .putLong(RFLAGS, 2)
        .putLong(PAT, 0x0007_0406_0007_0406L)
        .putLong(RDX, signature)
        .putLong(SEV_FEATURES, SNP_ACTIVE)
        .putLong(XCR0, 1)
        .putInt(MXCSR, 0x1f80)
        .putChar(X87_CONTROL, (char) 0x37f);
    return Binary.bytes(page);
  }
}
