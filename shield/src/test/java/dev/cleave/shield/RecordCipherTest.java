package dev.cleave.shield;

import static dev.cleave.shield.Keys.KEY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RecordCipherTest {
  private final RecordCipher writer = new RecordCipher(KEY);
  private final RecordCipher reader = new RecordCipher(KEY);

  @Test
  void valuesComeBackEvenIfTheyLookLikePadding() {
    Random random = new Random(1);
    byte[] alike = {0, 1, (byte) 0x80};
    for (int length = 0; length < 100; length++) {
      byte[] value = new byte[length];
      for (int i = 0; i < length; i++) {
        value[i] = alike[random.nextInt(alike.length)];
      }
      assertThat(reader.decrypt(writer.encrypt(value))).isEqualTo(value);
    }
    assertThat(reader.decrypt(writer.encrypt(null))).isNull();
  }

  @Test
  void equalValuesLookDifferentAndShortOnesAlike() {
    byte[] first = writer.encrypt(new byte[31]);
    byte[] second = writer.encrypt(new byte[31]);
    assertThat(Arrays.copyOfRange(first, first.length - 48, first.length - 16))
        .isNotEqualTo(Arrays.copyOfRange(second, second.length - 48, second.length - 16));
    assertThat(writer.encrypt(null)).hasSameSizeAs(first);
  }

  @Test
  void noByteCanBeChangedOrCut() {
    byte[] record = writer.encrypt(new byte[] {1, 2, 3});
    for (int i = 0; i < record.length; i++) {
      byte[] changed = record.clone();
      changed[i] ^= 2;
      byte[] cut = Arrays.copyOf(record, i);
      assertThatThrownBy(() -> reader.decrypt(changed)).isInstanceOf(ShieldException.class);
      assertThatThrownBy(() -> reader.decrypt(cut)).isInstanceOf(ShieldException.class);
    }
  }
}
