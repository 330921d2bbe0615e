package com.example.sensor.source;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/**
 * Writes ten seconds of a room's hiss, with a tone in the third second and the seventh and eighth.
 */
public final class Room {
  private static final int RATE = 8000;
  private static final int SECONDS = 10;

  private Room() {}

  /** Takes the file to write. */
  public static void main(String[] args) throws IOException {
    ByteBuffer sound = ByteBuffer.allocate(SECONDS * RATE * Short.BYTES);
    sound.order(ByteOrder.LITTLE_ENDIAN);
    Random random = new Random();
    for (int i = 0; sound.hasRemaining(); i++) {
      int second = i / RATE;
      double loudness = second == 2 || second == 6 || second == 7 ? 12_000 : 0;
      double tone = loudness * Math.sin(2 * Math.PI * 440 * i / RATE);
      sound.putShort((short) (tone + 300 * random.nextGaussian()));
    }
    Files.write(Path.of(args[0]), sound.array());
  }
}
