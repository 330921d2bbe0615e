package dev.cleave.enclave.vm;

import dev.cleave.enclave.linux.Memory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The key that AMD's secure processor derives for a guest. The layouts are those of Linux's {@code
 * sev-guest.h}, and of MSG_KEY_REQ and MSG_KEY_RSP in the SEV-SNP firmware's ABI.
 */
final class SnpKey {
  private static final String DEVICE = "/dev/sev-guest";
  private static final long SNP_GET_DERIVED_KEY = 0xc0205301L;
  private static final long MESSAGE_VERSION = 1;

  /** Without the policy, the host could get the key by starting the same image for debugging. */
  private static final long POLICY = 1;

  private static final long MEASUREMENT = 1 << 3;

  private static final int RESPONSE_BYTES = 64;
  private static final int KEY_OFFSET = 32;

  private SnpKey() {}

  static byte[] derive(GuestDrivers drivers) throws IOException {
    try (Memory memory = new Memory()) {
      // The zeros ask for the chip's own root key and VMPL 0, and for no version to be mixed in.
      long request = memory.words(0, POLICY | MEASUREMENT, 0, 0);
      long response = memory.zeros(RESPONSE_BYTES);
      long call = memory.words(MESSAGE_VERSION, request, response, 0);
      long result = drivers.control(DEVICE, SNP_GET_DERIVED_KEY, call);
      int status = Memory.intAt(response);
      byte[] key = new byte[RESPONSE_BYTES - KEY_OFFSET];
      ByteBuffer view = Memory.view(response, RESPONSE_BYTES);
      view.get(KEY_OFFSET, key).put(new byte[RESPONSE_BYTES]);
      // The call succeeds even when the firmware refuses, and leaves a key that anyone knows.
      if (result < 0 || status != 0 || Arrays.equals(key, new byte[key.length])) {
        throw new IOException(
            DEVICE
                + " gave no sealing key (errno "
                + -result
                + ", firmware status 0x"
                + Integer.toHexString(status)
                + "). The guest must run at VMPL 0, on a host that does not disable the VCEK.");
      }
      return key;
    }
  }
}
