package dev.cleave.script.internal.tape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.CallRefusedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TapeTest {
  private static final TapeCheck GENEROUS = new TapeCheck(1 << 20, 1 << 20);

  private static final Handles NONE =
      new Handles() {
        @Override
        public int export(Object callback) {
          return 0;
        }

        @Override
        public Object exported(int handle) {
          return "exported";
        }

        @Override
        public Object imported(int handle) {
          return "imported";
        }
      };

  private static Object any(Random random, int depth) {
    return switch (random.nextInt(depth > 0 ? 9 : 6)) {
      case 0 -> random.nextBoolean();
      case 1 -> random.nextInt();
      case 2 -> random.nextLong(1L << 40, Long.MAX_VALUE);
      case 3 -> random.nextGaussian();
      case 4 -> new BigInteger(200, random).setBit(100).negate();
      case 5 -> "" + (char) random.nextInt() + (char) random.nextInt();
      case 6 -> Map.of(any(random, 0), any(random, depth - 1));
      default -> Stream.generate(() -> any(random, depth - 1)).limit(random.nextInt(4)).toList();
    };
  }

  private static byte[] tape(Object value) {
    return TapeWriter.write(value, NONE, false);
  }

  @Test
  void valuesPassTheCheckAndComeBackEqual() {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      List<Object> value = List.of(any(random, 4));
      GENEROUS.check(tape(value));
      assertThat(TapeReader.read(tape(value), NONE, false)).isEqualTo(value);
    }
  }

  @Test
  void sharedReferencesAndCyclesSurvive() {
    List<Object> cycle = new ArrayList<>();
    byte[] shared = {1};
    cycle.addAll(List.of(shared, shared, cycle));
    GENEROUS.check(tape(cycle));
    List<?> read = TapeReader.read(tape(cycle), NONE, false);
    assertThat(read.get(0)).isSameAs(read.get(1));
    assertThat((Object) read.get(2)).isSameAs(read);
  }

  @Test
  void aDamagedTapeIsRefusedOrElseDecodesWithinItsBytes() {
    Random random = new Random(2);
    int refused = 0;
    for (int i = 0; i < 20_000; i++) {
      byte[] tape = tape(List.of(any(random, 3), List.of()));
      tape[5 + random.nextInt(tape.length - 5)] = (byte) (random.nextInt(20) - 1);
      try {
        GENEROUS.check(tape);
      } catch (CallRefusedException e) {
        refused++;
        continue;
      }
      assertThat(TapeReader.read(tape, NONE, false)).hasSize(2);
    }
    assertThat(refused).isBetween(2000, 18_000);
  }

  @Test
  void everyTruncationAndAnyTrailingByteIsRefused() {
    byte[] tape = tape(List.of("text", Map.of(1, 2.5), new byte[3]));
    for (int length = 0; length <= tape.length + 1; length++) {
      byte[] other = Arrays.copyOf(tape, length);
      if (length != tape.length) {
        assertThatThrownBy(() -> GENEROUS.check(other)).hasMessageContaining("malformed");
      }
    }
  }

  @Test
  void limitsHoldExactly() {
    byte[] tape = tape(List.of(List.of(1, 2)));
    new TapeCheck(4, 2).check(tape);
    assertThatThrownBy(() -> new TapeCheck(3, 2).check(tape)).hasMessageContaining("raise objects");
    assertThatThrownBy(() -> new TapeCheck(4, 1).check(tape)).hasMessageContaining("raise depth");
  }

  @Test
  void aLongGoesToJavaScriptAsANumberOnlyWhileThatIsExact() {
    assertThat(
            TapeReader.read(TapeWriter.write(List.of(1L << 52, 1L << 53), NONE, true), NONE, false))
        .isEqualTo(List.of(0x1p52, 1L << 53));
  }

  @Test
  void aWholeNumberFromJavaScriptIsAnIntegerOrALong() {
    assertThat(TapeReader.read(tape(List.of(2.0, 0x1p40, 0x1p53, -0.0, 2.5)), NONE, true))
        .isEqualTo(List.of(2, 1L << 40, 0x1p53, -0.0, 2.5));
  }
}
