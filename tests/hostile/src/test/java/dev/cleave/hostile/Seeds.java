package dev.cleave.hostile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes valid inputs into the corpus folders {@code decoder} and {@code channel}. */
public final class Seeds {
  private Seeds() {}

  public static void main(String[] args) throws IOException {
    write(DecoderFuzzer.seeds(), Path.of(args[0], "decoder"));
    write(ChannelFuzzer.seeds(), Path.of(args[0], "channel"));
  }

  private static void write(List<byte[]> inputs, Path folder) throws IOException {
    Files.createDirectories(folder);
    for (int i = 0; i < inputs.size(); i++) {
      Files.write(folder.resolve("seed-" + i), inputs.get(i));
    }
  }
}
