package com.example.sensor.app;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import dev.cleave.shield.DataKey;
import dev.cleave.shield.EncryptedFiles;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.List;

/** The only code that gets samples: 8,000 a second, each of 16 bits, little-endian. */
@Trusted
public final class Microphone {
  private static final String DEVICE = "/dev/ttyUSB0";
  private static final String KEY = "recordings";
  private static final int RATE = 8000;
  private static final int MOST_SECONDS = 600;

  /** The mean size of a sample in a loud second. The host cannot choose it, and so probe by it. */
  private static final int LOUD = 2000;

  public boolean hasKey() {
    return Enclave.hasSecret(KEY);
  }

  /** Listens for a while, and writes what it heard so that only the key's owner can play it. */
  public List<Noise> listen(int seconds, OutputStream recording) throws IOException {
    if (seconds < 1 || seconds > MOST_SECONDS) {
      throw new IllegalArgumentException("Listen for 1 to " + MOST_SECONDS + " seconds.");
    }
    byte[] sound = hear(seconds);
    EncryptedFiles.encrypt(DataKey.ofSecret(KEY), new ByteArrayInputStream(sound), recording);
    return noises(ByteBuffer.wrap(sound).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer());
  }

  @Secret
  private static byte[] hear(int seconds) throws IOException {
    byte[] sound = new byte[seconds * RATE * Short.BYTES];
    try (DataInputStream device = new DataInputStream(new FileInputStream(DEVICE))) {
      device.readFully(sound);
    }
    return sound;
  }

  private static List<Noise> noises(ShortBuffer samples) {
    List<Noise> noises = new ArrayList<>();
    for (int second = 0; samples.hasRemaining(); second++) {
      long sum = 0;
      for (int i = 0; i < RATE; i++) {
        sum += Math.abs(samples.get());
      }
      if (Enclave.declassify(sum / RATE >= LOUD)) {
        boolean goesOn = !noises.isEmpty() && noises.get(noises.size() - 1).to() == second;
        noises.add(
            new Noise(goesOn ? noises.remove(noises.size() - 1).from() : second, second + 1));
      }
    }
    return noises;
  }
}
