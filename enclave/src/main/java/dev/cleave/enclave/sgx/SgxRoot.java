package dev.cleave.enclave.sgx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Sealing;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.internal.platform.HardwareEvidence;
import dev.cleave.internal.platform.Root;
import java.io.IOException;

/** The processor's two sealing keys, and its quotes. */
final class SgxRoot implements Root {
  private static final byte[] SALT = "cleave-sgx-root 1\n".getBytes(UTF_8);

  private final AttestationFiles files;
  private final byte[] ofImage;
  private final byte[] ofSigner;

  SgxRoot(AttestationFiles files) throws IOException {
    this.files = files;
    ofImage = Crypto.hmac(SALT).doFinal(files.sealingKey(Sealing.MEASUREMENT));
    ofSigner = Crypto.hmac(SALT).doFinal(files.sealingKey(Sealing.SIGNER));
  }

  @Override
  public byte[] secret(Sealing binding) {
    return binding == Sealing.SIGNER ? ofSigner : ofImage;
  }

  /** A DCAP quote holds its own certificates. */
  @Override
  public byte[] vouchFor(byte[] claims) throws IOException {
    byte[] quote = files.quote(HardwareEvidence.reportData(claims));
    return HardwareEvidence.wrap(HardwareEvidence.SGX, claims, quote, new byte[0]);
  }
}
