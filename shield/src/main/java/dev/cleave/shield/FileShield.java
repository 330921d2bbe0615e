package dev.cleave.shield;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Trusted;
import dev.cleave.shield.internal.format.Decrypting;
import dev.cleave.shield.internal.format.Drain;
import dev.cleave.shield.internal.format.Encrypting;
import dev.cleave.shield.internal.format.Header;
import dev.cleave.shield.internal.format.Share;
import dev.cleave.shield.internal.job.Callbacks;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** Runs a method that reads one stream and writes another on an encrypted file. Text is UTF-8. */
@Trusted
@Shield(parameters = {FileShield.BYTES, "java.io.Reader, java.io.Writer"})
public final class FileShield {
  static final String BYTES = "java.io.InputStream, java.io.OutputStream";

  private FileShield() {}

  /**
   * Writes the result under the input's key. It opens only if the method returned and all of the
   * input was authentic. Neither stream is closed.
   *
   * @param method as {@code Class#method}. Each call makes a new object of the class
   */
  public static void apply(String method, InputStream encrypted, OutputStream result)
      throws IOException {
    Shielded wrapped = Shielded.of(FileShield.class, method);
    Header header = Decrypting.headerOf(encrypted);
    header.requireAlone();
    DataKey key = DataKey.ofSecret(header.keyName);
    Callbacks host = new Callbacks();
    Decrypting in = new Decrypting(header, key, host.guard(Decrypting.feedOf(encrypted)), () -> {});
    Drain drain = result::write;
    Encrypting out = new Encrypting(header.result(key, method, Share.ALL), key, host.guard(drain));
    try {
      run(wrapped, in, out);
      in.requireWhole();
      out.finish();
    } finally {
      host.rethrow();
    }
  }

  private static void run(Shielded wrapped, InputStream in, OutputStream out) throws IOException {
    if (wrapped.parameters().equals(BYTES)) {
      wrapped.call(in, out);
    } else {
      try (Writer text = new OutputStreamWriter(out, UTF_8)) {
        wrapped.call(new InputStreamReader(in, UTF_8), text);
      }
    }
  }
}
