package dev.cleave.benchmarks.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;

/** AES-256-GCM on a model's raw bytes, in pieces of the size at which the JDK is fastest. */
final class Pieces {
  static final int PLAIN = 1 << 16;
  static final int TAG = 16;

  /** Takes or supplies the bytes of one piece. */
  interface Port {
    void move(byte[] bytes, int length) throws IOException;
  }

  private final Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
  private final SecretKey key = KeyGenerator.getInstance("AES").generateKey();
  private final ByteBuffer plain = ByteBuffer.allocate(PLAIN).order(ByteOrder.nativeOrder());
  private final byte[] sealed = new byte[PLAIN + TAG];
  private long version;

  Pieces() throws GeneralSecurityException {}

  private void start(int mode, int piece) throws GeneralSecurityException {
    byte[] nonce = ByteBuffer.allocate(12).putLong(version).putInt(piece).array();
    cipher.init(mode, key, new GCMParameterSpec(8 * TAG, nonce));
  }

  void encrypt(Model model, Port out) throws GeneralSecurityException, IOException {
    version++;
    int piece = 0;
    for (float[] layer : model.layers) {
      for (int at = 0, count; at < layer.length; at += count) {
        count = Math.min(layer.length - at, PLAIN / Float.BYTES);
        plain.asFloatBuffer().put(layer, at, count);
        start(Cipher.ENCRYPT_MODE, piece++);
        out.move(sealed, cipher.doFinal(plain.array(), 0, count * Float.BYTES, sealed, 0));
      }
    }
  }

  Model decrypt(int bytes, Port in) throws GeneralSecurityException, IOException {
    Model model = new Model(bytes);
    int piece = 0;
    for (float[] layer : model.layers) {
      for (int at = 0, count; at < layer.length; at += count) {
        count = Math.min(layer.length - at, PLAIN / Float.BYTES);
        in.move(sealed, count * Float.BYTES + TAG);
        start(Cipher.DECRYPT_MODE, piece++);
        cipher.doFinal(sealed, 0, count * Float.BYTES + TAG, plain.array(), 0);
        plain.asFloatBuffer().get(layer, at, count);
      }
    }
    return model;
  }
}
