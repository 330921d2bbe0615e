package dev.cleave.enclave.tpm;

import dev.cleave.Sealing;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.internal.platform.Root;
import dev.cleave.internal.platform.Shelf;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A root that takes both its file and the TPM that made it. The attestation key is in that file
 * too, so other users of the TPM cannot quote with it.
 */
public final class TpmRoot implements Root {

  private static final String FILE = "root.tpm";
  private static final String HEADER = "cleave-tpm-root 1\n";

  /** The firmware's event log, if the administrator has copied it into the state folder. */
  private static final String EVENT_LOG = "event.log";

  /** A SubjectPublicKeyInfo of P-256, up to the point's coordinates. */
  private static final byte[] KEY_PREFIX =
      Tpm.hex("3059 3013 06072a8648ce3d0201 06082a8648ce3d030107 034200 04");

  private static final int COORDINATE_BYTES = 32;

  /** PCRs 0 to 7: firmware, boot loader and Secure Boot. */
  private static final int MACHINE_PCRS = 0xff;

  /** With 8 and 9, where a boot loader and Linux record the command line and the initramfs. */
  private static final int GUEST_PCRS = 0x3ff;

  private static final int KERNEL_PCR = 4;
  private static final int INITRAMFS_PCR = 9;

  private final Shelf state;
  private final String path;
  private final Tpm.Wrapped key;
  private final int quoted;
  private final byte[] signerSecret;
  private final byte[] imageSecret;

  private TpmRoot(
      Shelf state,
      String path,
      Tpm.Wrapped key,
      int quoted,
      byte[] signerSecret,
      byte[] imageSecret) {
    this.state = state;
    this.path = path;
    this.key = key;
    this.quoted = quoted;
    this.signerSecret = signerSecret;
    this.imageSecret = imageSecret;
  }

  /**
   * For a guest whose firmware has measured it. Only a guest that booted the same kernel, command
   * line and initramfs gets what is sealed to the measurement. Any guest with this TPM and the file
   * can get what is sealed to the signer, since no PCR tells who signed an image.
   */
  public static Root openMeasured(Shelf state, String path) throws IOException {
    TpmRoot plain = open(state, path);
    try (Tpm tpm = new Tpm(path)) {
      if (isUnused(tpm.pcr(KERNEL_PCR)) || isUnused(tpm.pcr(INITRAMFS_PCR))) {
        throw new IOException(
            "The guest's boot was not measured into the SHA-256 PCRs 4 and 9. Use an OVMF with TPM"
                + " 2.0 support, and Linux 6.1 or later.");
      }
      byte[] bound = tpm.hmacBoundTo((1 << KERNEL_PCR) | (1 << INITRAMFS_PCR), plain.imageSecret);
      return new TpmRoot(state, path, plain.key, GUEST_PCRS, plain.signerSecret, bound);
    }
  }

  private static boolean isUnused(byte[] pcr) {
    return Arrays.equals(pcr, new byte[pcr.length]);
  }

  /** Makes the root at its first use. */
  public static TpmRoot open(Shelf state, String path) throws IOException {
    try (Tpm tpm = new Tpm(path)) {
      byte[] stored = state.read(FILE);
      PacketReader file =
          new PacketReader(stored != null ? stored : state.create(FILE, fresh(tpm)));
      Tpm.Wrapped sealed;
      Tpm.Wrapped key;
      try {
        file.header(HEADER);
        sealed = new Tpm.Wrapped(file.bytes(), file.bytes());
        key = new Tpm.Wrapped(file.bytes(), file.bytes());
      } catch (IOException e) {
        throw state.damaged(FILE, e);
      }
      byte[] secret = tpm.unseal(tpm.load(sealed));
      TpmRoot root = new TpmRoot(state, path, key, MACHINE_PCRS, secret, secret);
      tpm.load(key);
      state.publish(TPM_PUBLIC_KEY, root.publicKey());
      return root;
    }
  }

  private static byte[] fresh(Tpm tpm) throws IOException {
    Tpm.Wrapped sealed = tpm.create(Tpm.SEALED, Crypto.random(SECRET_BYTES));
    Tpm.Wrapped key = tpm.create(Tpm.ATTESTING, new byte[0]);
    return new Packet()
        .header(HEADER)
        .bytes(sealed.privatePart())
        .bytes(sealed.publicPart())
        .bytes(key.privatePart())
        .bytes(key.publicPart())
        .toBytes();
  }

  /** The public area is the template, with the point in place of its two empty coordinates. */
  private byte[] publicKey() {
    ByteBuffer area = ByteBuffer.wrap(key.publicPart()).position(Tpm.ATTESTING.length - 4);
    ByteBuffer encoded =
        ByteBuffer.allocate(KEY_PREFIX.length + 2 * COORDINATE_BYTES).put(KEY_PREFIX);
    for (int i = 0; i < 2; i++) {
      byte[] coordinate = Tpm.sized(area);
      encoded.put(new byte[COORDINATE_BYTES - coordinate.length]).put(coordinate);
    }
    return encoded.array();
  }

  @Override
  public byte[] secret(Sealing binding) {
    return binding == Sealing.MEASUREMENT ? imageSecret : signerSecret;
  }

  @Override
  public byte[] vouchFor(byte[] claims) throws IOException {
    try (Tpm tpm = new Tpm(path)) {
      Tpm.Quote quote = tpm.quote(tpm.load(key), Crypto.sha256(claims), quoted);
      byte[] log = state.read(EVENT_LOG);
      return new Packet()
          .header(EVIDENCE_HEADER)
          .text("tpm")
          .bytes(claims)
          .bytes(publicKey())
          .bytes(quote.attested())
          .bytes(quote.signature())
          .bytes(quote.pcrValues())
          .bytes(log == null ? new byte[0] : log)
          .toBytes();
    }
  }
}
