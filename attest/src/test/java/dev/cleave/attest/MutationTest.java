package dev.cleave.attest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A short, seeded run of the fuzzer's target, which throws for anything but a clean verdict. */
class MutationTest {
  private static final int ROUNDS = 40;

  @Test
  void mutatedInputsGetCleanVerdicts() {
    Random random = new Random(1);
    for (byte[] seed : EvidenceFuzzer.seeds()) {
      assertThat(EvidenceFuzzer.accepts(seed)).as("seed %d is accepted", seed[0]).isTrue();
      int refusals = 0;
      for (int i = 0; i < ROUNDS; i++) {
        refusals += EvidenceFuzzer.accepts(mutated(seed, random)) ? 0 : 1;
      }
      assertThat(refusals).as("refused mutations of seed %d", seed[0]).isPositive();
    }
  }

  /** Keeps the first byte, which chooses the part. */
  private static byte[] mutated(byte[] seed, Random random) {
    int from = random.nextInt(1, seed.length);
    int to = Math.min(seed.length, from + random.nextInt(1, 9));
    byte[] replacement =
        switch (random.nextInt(4)) {
          case 0 -> new byte[0];
          case 1 -> Wire.filled(to - from, 0xff);
          case 2 -> Wire.filled(to - from, random.nextInt(256));
          default -> Arrays.copyOfRange(seed, random.nextInt(from), to);
        };
    return Wire.big()
        .bytes(Arrays.copyOf(seed, from))
        .bytes(replacement)
        .bytes(Arrays.copyOfRange(seed, to, seed.length))
        .done();
  }
}
