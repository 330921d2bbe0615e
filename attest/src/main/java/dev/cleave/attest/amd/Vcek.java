package dev.cleave.attest.amd;

import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Refusal;
import java.security.cert.X509Certificate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1OctetString;

/** What AMD certifies in a VCEK's extensions: the chip, and the TCB that the key belongs to. */
record Vcek(X509Certificate certificate) {
  private static final String AMD = "1.3.6.1.4.1.3704.1.";
  private static final String STRUCT_VERSION = AMD + "1";
  private static final String LEVELS = AMD + "3.";
  private static final String HARDWARE_ID = AMD + "4";
  private static final String FIX = "Get the VCEK for the report's chip and reported TCB from AMD.";

  /** A patch level: the last arc of its extension, and its byte in a TCB version. */
  private record Part(String name, int arc, int offset) {}

  /** By struct version: 0 is Milan's and Genoa's, and 1 is Turin's. */
  private static final List<List<Part>> LAYOUTS =
      List.of(
          List.of(
              new Part("bootloader", 1, 0),
              new Part("tee", 2, 1),
              new Part("snp", 3, 6),
              new Part("microcode", 8, 7)),
          List.of(
              new Part("fmc", 9, 0),
              new Part("bootloader", 1, 1),
              new Part("tee", 2, 2),
              new Part("snp", 3, 3),
              new Part("microcode", 8, 7)));

  static boolean isVcek(X509Certificate certificate) {
    return certificate.getExtensionValue(HARDWARE_ID) != null;
  }

  /**
   * Returns the report's patch levels, if they and the chip are the certified ones. Otherwise a key
   * taken from old firmware could sign a report that claims new firmware.
   */
  Map<String, Integer> confirm(SnpReport report) throws Refusal {
    int layout = number(STRUCT_VERSION);
    if (layout < 0 || layout >= LAYOUTS.size()) {
      throw new Refusal("the VCEK has the unknown struct version " + layout, "Update Cleave.");
    }
    Map<String, Integer> levels = new LinkedHashMap<>();
    for (Part part : LAYOUTS.get(layout)) {
      int certified = number(LEVELS + part.arc());
      int reported = report.tcb().at(part.offset());
      if (certified != reported) {
        throw new Refusal(
            "the report claims %s level %d, and its VCEK is for level %d"
                .formatted(part.name(), reported, certified),
            FIX);
      }
      levels.put(part.name(), certified);
    }
    // Turin's identifier has 8 bytes, which the report pads.
    Bytes chip = report.chipId();
    if (!chip.isZero() && !extension(HARDWARE_ID).padded(chip.length()).equals(chip)) {
      throw new Refusal("the report names another chip than its VCEK does", FIX);
    }
    return levels;
  }

  private int number(String oid) throws Refusal {
    try {
      return ASN1Integer.getInstance(extension(oid).toArray()).intValueExact();
    } catch (IllegalArgumentException | IllegalStateException | ArithmeticException e) {
      throw new Refusal("the VCEK's extension " + oid + " is not a number", FIX);
    }
  }

  private Bytes extension(String oid) throws Refusal {
    byte[] wrapped = certificate.getExtensionValue(oid);
    byte[] value = wrapped == null ? new byte[0] : ASN1OctetString.getInstance(wrapped).getOctets();
    if (value.length == 0) {
      throw new Refusal("the VCEK lacks the extension " + oid, FIX);
    }
    return Bytes.of(value);
  }
}
