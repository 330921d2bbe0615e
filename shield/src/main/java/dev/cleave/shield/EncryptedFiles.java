package dev.cleave.shield;

import dev.cleave.shield.internal.format.Decrypting;
import dev.cleave.shield.internal.format.Encrypting;
import dev.cleave.shield.internal.format.Header;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The files of {@code cleave encrypt} and {@code cleave decrypt}, in constant memory. */
public final class EncryptedFiles {
  private EncryptedFiles() {}

  /** Encrypts all of a stream. It closes neither. */
  public static void encrypt(DataKey key, InputStream plain, OutputStream encrypted)
      throws IOException {
    Encrypting out = new Encrypting(Header.fresh(Header.DATA, key), key, encrypted::write);
    plain.transferTo(out);
    out.finish();
  }

  /**
   * The plaintext of one file. A read throws {@link ShieldException} where the file was changed or
   * cut, so treat what came before as incomplete until the stream has ended. One part of a job's
   * result is refused, since only {@code cleave decrypt} checks that none is missing.
   */
  public static InputStream decrypt(DataKey key, InputStream encrypted) throws IOException {
    Header header = Decrypting.headerOf(encrypted);
    header.requireAlone();
    return new Decrypting(header, key, encrypted);
  }
}
