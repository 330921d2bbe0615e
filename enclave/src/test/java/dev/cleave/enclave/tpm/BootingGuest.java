package dev.cleave.enclave.tpm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Sealing;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.LocalPlatform;
import dev.cleave.internal.platform.Root;
import dev.cleave.internal.platform.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/**
 * Measures a kernel and an initramfs as firmware does. Then it prints the image's secret, the
 * signer's and evidence, first from a measured root and then from a plain one.
 */
final class BootingGuest {
  static final String MEASUREMENT = "ab".repeat(32);

  private static final HexFormat HEX = HexFormat.of();

  private BootingGuest() {}

  public static void main(String[] arguments) throws IOException {
    String tpm = arguments[0] + "/tpm";
    extend(tpm, 4, arguments[1]);
    extend(tpm, 9, arguments[2]);
    StateFolder state = StateFolder.open(Path.of(arguments[0], "state"));
    Identity identity = new Identity("vm", false, MEASUREMENT, "-", "-", 0);
    for (Root root : List.of(TpmRoot.openMeasured(state, tpm), TpmRoot.open(state, tpm))) {
      IO.println(HEX.formatHex(root.secret(Sealing.MEASUREMENT)));
      IO.println(HEX.formatHex(root.secret(Sealing.SIGNER)));
      LocalPlatform platform = new LocalPlatform(identity, root, state);
      IO.println(HEX.formatHex(platform.evidence(Identity.APPLICATION, new byte[1])));
    }
  }

  private static void extend(String tpm, int pcr, String event) throws IOException {
    if (!event.isEmpty()) {
      try (Device device = new Device(tpm)) {
        String digest = HEX.formatHex(Crypto.sha256(event.getBytes(UTF_8)));
        String command = "8002 00000041 00000182" + HEX.toHexDigits(pcr);
        String sessionAndBank = "00000009 40000009 0000 00 0000 00000001 000b";
        device.exchange(Tpm.hex(command + sessionAndBank + digest));
      }
    }
  }
}
