package dev.cleave.attest;

import java.security.KeyPair;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.util.Arrays;

/** Plays AMD and one of its chips. As it starts, its report is acceptable. */
final class AmdMachine {
  static final Holder ARK = Holder.root("ARK-Test", Holder.keys("RSA", 2048, "ark"));
  static final Holder ASK = ARK.authority("SEV-Test", Holder.keys("RSA", 2048, "ask"));
  static final KeyPair CHIP = Holder.keys("EC", 384, "chip");

  private static final String AMD = "1.3.6.1.4.1.3704.1.";

  int version = 2;
  long policy = 0x30000;
  int vmpl;
  int signingKey;
  byte[] reportData = Wire.filled(64, 0xda);

  /** Certified are: fmc 1 on Turin, bootloader 4, tee 2, snp 24 and microcode 219. */
  String tcb = "04020000000018db";

  int structVersion;
  byte[] certifiedChip = Wire.filled(64, 0xc1);
  byte[] chip = certifiedChip;
  UnaryOperator<byte[]> editSigned = UnaryOperator.identity();

  static Sample sample(Consumer<AmdMachine> change) {
    AmdMachine machine = new AmdMachine();
    change.accept(machine);
    Map<String, byte[]> files =
        Map.of(
            "vcek.der", machine.vcek().der(),
            "ask.der", ASK.der(),
            "ark.crl", ARK.crl(Holder.ISSUED, Sample.NEXT_UPDATE, List.of()));
    return new Sample(machine.report(), files, List.of(ARK.certificate()));
  }

  static Sample sample() {
    return sample(machine -> {});
  }

  void becomeTurin() {
    version = 5;
    structVersion = 1;
    tcb = "01040218000000db";
    certifiedChip = Wire.filled(8, 0xc1);
    chip = certifiedChip;
  }

  Holder vcek() {
    Map<String, byte[]> extensions = new HashMap<>();
    Map.of("1", structVersion, "3.9", 1, "3.1", 4, "3.2", 2, "3.3", 24, "3.8", 219)
        .forEach(
            (arcs, value) ->
                extensions.put(AMD + arcs, Unchecked.get(new ASN1Integer(value)::getEncoded)));
    extensions.put(AMD + "4", certifiedChip);
    return ASK.leaf("SEV-VCEK", CHIP, extensions);
  }

  byte[] signed() {
    return Wire.little()
        .number(4, version)
        .at(0x08)
        .number(8, policy)
        .at(0x30)
        .number(4, vmpl)
        .number(4, 1)
        .at(0x48)
        .number(4, signingKey << 2)
        .at(0x50)
        .bytes(reportData)
        .bytes(Wire.filled(48, 0x3e))
        .at(0x180)
        .hex(tcb)
        .at(0x1a0)
        .bytes(chip)
        .at(0x2a0)
        .done();
  }

  byte[] report() {
    byte[] signed = editSigned.apply(signed());
    byte[] signature = Arrays.reverse(Holder.sign(CHIP, "SHA384withECDSAinP1363Format", signed));
    return Wire.little()
        .bytes(signed)
        .bytes(Arrays.copyOfRange(signature, 48, 96))
        .zeros(24)
        .bytes(Arrays.copyOf(signature, 48))
        .zeros(24 + 368)
        .done();
  }
}
